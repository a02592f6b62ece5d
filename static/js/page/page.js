// This is the script of every page that is read rather than played.

import { enableCopyButtons } from "../shared/copy.js";
import { guardForms } from "../shared/forms.js";
import { chooseOwnZone, showLocalTimes } from "../shared/localtime.js";
import { enablePreferences } from "../shared/preferences.js";
import { enableSheets } from "../shared/sheets.js";
import { enablePicker } from "./picker.js";

showLocalTimes(document);
chooseOwnZone();
enableCopyButtons();
enablePicker();
enablePreferences();
enableSheets();
guardForms();
