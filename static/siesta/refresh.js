// On a page that waits for the worker, but never while a photo is being taken or sent.
setInterval(() => {
  if (!document.querySelector("#uploads.picking, #uploads progress")) location.replace(location.pathname);
}, 2500);
