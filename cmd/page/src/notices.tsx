import { signal } from "@preact/signals";

interface Notice {
  text: string;
  action?: { label: string; act: () => void };
}

const notices = signal<Notice[]>([]);

/** Shows a message until it is dismissed. */
export function notify(text: string, action?: Notice["action"]): void {
  notices.value = [...notices.value.filter((notice) => notice.text !== text), { text, action }];
}

export function Notices() {
  const dismiss = (notice: Notice) => (notices.value = notices.value.filter((other) => other !== notice));
  return (
    <div role="alert" class="notices">
      {notices.value.map((notice) => (
        <div class="banner" key={notice.text}>
          <p>{notice.text}</p>
          {notice.action && (
            <button
              onClick={() => {
                notice.action?.act();
                dismiss(notice);
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button onClick={() => dismiss(notice)}>Dismiss</button>
        </div>
      ))}
    </div>
  );
}
