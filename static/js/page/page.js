// This is the script of every page that is read rather than played.

import { enableCopyButtons } from "../shared/copy.js";
import { guardForms } from "../shared/forms.js";
import { enablePreferences } from "../shared/preferences.js";
import { enableSheets } from "../shared/sheets.js";
import { enablePicker } from "./picker.js";
import { enableRefresh } from "./refresh.js";

for (const date of document.querySelectorAll("time[data-local]")) {
  const moment = new Date(date.getAttribute("datetime") ?? "");
  date.textContent = moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

enableCopyButtons();
enablePicker();
enablePreferences();
enableSheets();
enableRefresh();
guardForms();
