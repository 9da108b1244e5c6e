// The page's parts lie in it as text: xz, then base 85. With gzip or base 64 it would not fit in 8 MB.

export type Part = "app" | "compile-worker" | "engine-worker" | "diagram-worker" | "licences" | "engine";

/** Z85's, without the signs that mean something in HTML. */
export const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?_,;()[]{}@%$#";
