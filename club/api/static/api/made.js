// navigator.clipboard needs HTTPS, and the room has plain HTTP.
document.getElementById("copy").addEventListener("click", ({ currentTarget: button }) => {
  getSelection().selectAllChildren(document.getElementById("secret"));
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
