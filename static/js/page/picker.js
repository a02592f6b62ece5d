// Shows the avatar that is being chosen in views/picker.templ.

import { showAvatar } from "../shared/avatars.js";
import { find } from "../shared/dom.js";

export function enablePicker() {
  const picker = document.getElementById("picker");
  picker?.addEventListener("change", () => {
    const [colour, animal] = ["colour", "animal"].map((name) =>
      find(`[name=${name}]:checked`, picker).getAttribute("value"),
    );
    showAvatar(find(".preview", picker), `${colour}-${animal}`);
    for (const option of picker.querySelectorAll(".animals .avatar")) {
      option.setAttribute("data-colour", String(colour));
    }
  });
}
