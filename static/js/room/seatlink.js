// Offers a seat to a spectator who came by the invite, and takes the invite out of the address, which a stream may show.

export function offerSeat() {
  /** @type {HTMLAnchorElement | null} */
  const link = document.querySelector("#take-seat");
  if (!link) {
    return;
  }
  // The state belongs to this entry of the tab's history. It outlives a reload, and no other visit gets it.
  const seat = link.getAttribute("href") ?? history.state?.seat;
  // Links may name another host than the one that this page came from, so only the path is used.
  const { pathname } = new URL(link.dataset.watch ?? "");
  history.replaceState({ seat }, "", pathname + location.search);
  if (seat) {
    link.href = seat;
    link.hidden = false;
  }
}
