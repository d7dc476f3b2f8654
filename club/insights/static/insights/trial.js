import { withOtherSign } from "../base/sign_key.js";

for (const key of document.querySelectorAll("#trial [data-sign]")) {
  const box = key.nextElementSibling;
  key.addEventListener("click", () => {
    box.value = withOtherSign(box.value);
    box.focus();
  });
}
