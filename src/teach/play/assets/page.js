/* global Editor, Session, Table, byId, offerThemes, setText */
/* exported startPage */

/**
 * @param {Referee} referee
 * @param {Handout} [handout]
 */
async function startPage(referee, handout) {
  offerThemes();
  setText("heading", handout?.title || "gadgetry");
  Object.assign(byId("editing", HTMLDetailsElement), { open: !handout, hidden: referee.isTable });
  const presets = await referee.ask("presets", {}).catch((error) => {
    setText("status", `The page could not start. ${error.message}`);
  });
  if (!presets) return;

  const session = new Session(referee, presets, handout);
  const parts = referee.isTable ? [new Table(session)] : [new Editor(session), new Table(session)];
  session.draw = () => parts.forEach((part) => part.draw());
  // A browser may put old values back into the controls when the user returns to the page.
  addEventListener("pageshow", session.draw);
  session.arrive();
}
