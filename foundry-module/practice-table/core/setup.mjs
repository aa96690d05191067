/** What the server wrote into the page: the generation, the user, the seat and the manifests. */
export const setup = JSON.parse(document.getElementById("setup").textContent);
