// The form is replaced by each answer, so it is looked up afresh.
export const slip = () => document.getElementById("slip");

export function send(action) {
  const button = document.getElementById("send");
  button.value = action;
  button.click();
}
