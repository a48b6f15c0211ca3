// The tokens that this browser holds. The host's is kept under an empty name.

const entry = (code, name) => `otp-referee/${code}/${name}`;

export const keys = {
  get: (code, name = "") => localStorage.getItem(entry(code, name)),
  keep: (code, name, token) => localStorage.setItem(entry(code, name), token),
  forget: (code, name = "") => localStorage.removeItem(entry(code, name)),
  all: () =>
    Object.keys(localStorage)
      .map((key) => key.match(/^otp-referee\/(\w+)\/(.*)$/))
      .filter(Boolean)
      .map(([, code, name]) => ({ code, name })),
};
