// This is a classic script in every page's head, so that the reader's preferences apply before the first paint.

import { load } from "./storage.js";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function showTheme() {
  const isDark = root.classList.contains("dark") || (systemIsDark.matches && !root.classList.contains("light"));
  root.dataset.theme = isDark ? "dark" : "light";
}

// Every page warns of an old browser until this is set. A browser that cannot even parse the script keeps the warning.
root.toggleAttribute("data-supported", "HTMLDialogElement" in window && "structuredClone" in window);
root.className = load("localStorage", "acesup") ?? "";
showTheme();
systemIsDark.addEventListener("change", showTheme);
new MutationObserver(showTheme).observe(root, { attributeFilter: ["class"] });
