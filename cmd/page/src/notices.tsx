import { signal } from "@preact/signals";

interface Notice {
  text: string;
  action?: { label: string; act: () => void };
}

const notices = signal<Notice[]>([]);

export function dismiss(text: string): void {
  notices.value = notices.value.filter((notice) => notice.text !== text);
}

/** Shows a message until it is dismissed. */
export function notify(text: string, action?: Notice["action"]): void {
  dismiss(text);
  notices.value = [...notices.value, { text, action }];
}

export function Notices() {
  return (
    <div role="alert" class="notices">
      {notices.value.map((notice) => (
        <div class="banner" key={notice.text}>
          <p>{notice.text}</p>
          {notice.action && (
            <button
              onClick={() => {
                notice.action?.act();
                dismiss(notice.text);
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button onClick={() => dismiss(notice.text)}>Dismiss</button>
        </div>
      ))}
    </div>
  );
}
