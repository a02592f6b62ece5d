// A classic script in every page's head, so that the reader's preferences apply before the first paint.

document.documentElement.className = localStorage.getItem("acesup") ?? "";
