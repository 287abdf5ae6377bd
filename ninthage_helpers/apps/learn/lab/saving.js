// When a notebook in JupyterLab counts as unsaved, and how it is saved so that no tab can lose another's note.

/** What a person wrote in a notebook. Outputs, a kernel's metadata and empty cells are no part of that. */
function writtenIn(model) {
  const cells = [...model.cells].map(({ type, sharedModel }) => [type, sharedModel.getSource(), sharedModel.getMetadata("tags")]);
  return JSON.stringify(cells.filter(([, source]) => source.trim()));
}

/** Whether an error is the server's own answer, and not the lack of one. */
const isAnswer = (error) => Boolean(error.response);

/**
 * JupyterLab counts any new output as a change, and autosaves it over what another tab has saved. Here a lesson is
 * unsaved only if its words or code differ from the file's. So is any other notebook, until `hasOpened()` is called.
 *
 * Saving goes straight to the server, which keeps both versions where JupyterLab would ask which one to throw away.
 */
function guardFile({ context, model }, contents) {
  const advice = () => model.getMetadata("ninthage"); // contents.py writes it
  const { words, is_lesson, original } = advice();
  let opened, saved, wordingOnDisk, wasChanged, lastTouched;
  let trouble = "";
  let areOutputsChanges = false;
  let lastSave = Promise.resolve();
  let listener = () => {};

  function noteWhatWasRead() {
    opened = saved = writtenIn(model);
    wordingOnDisk = advice().wording;
    wasChanged = wordingOnDisk !== original;
  }
  function clearIfUnchanged() {
    if (!model.isDisposed && model.dirty && !areOutputsChanges && writtenIn(model) === saved) model.dirty = false;
  }
  async function save() {
    const written = writtenIn(model);
    const request = { type: "notebook", format: "json", content: model.toJSON(), replaces: wordingOnDisk };
    let answer = {};
    try {
      answer = await contents.save(context.path, request);
      [saved, wordingOnDisk, trouble] = [written, answer.wording, ""];
      model.dirty = writtenIn(model) !== saved; // the learner may have typed on meanwhile
    } catch (error) {
      trouble = words.unsaved.replace("{cause}", () => (isAnswer(error) ? error.message : words.no_answer));
      throw error;
    } finally {
      listener(answer.kept_as ? words.kept.replace("{name}", () => answer.kept_as) : "");
    }
  }
  /** Reads the file, and tells if another tab has saved over this one's words, which the server has then kept. */
  async function look() {
    const { content } = await contents.get(context.path).catch(() => ({}));
    const { wording, kept } = content?.metadata.ninthage ?? {};
    const name = wording !== wordingOnDisk && kept?.[wordingOnDisk];
    if (name) listener(words.overtaken.replace("{name}", () => name));
  }
  async function lookIfTouched() {
    const { last_modified } = await contents.get(context.path, { content: false }).catch(() => ({}));
    if (lastTouched !== (lastTouched = last_modified)) await look();
  }

  const revert = context.revert.bind(context);
  context.revert = () => revert().then(noteWhatWasRead);
  context.save = () => (lastSave = lastSave.then(save, save));
  // JupyterLab's own listeners must all hear of a change before they hear that it was taken back.
  for (const signal of [model.stateChanged, model.contentChanged]) signal.connect(() => queueMicrotask(clearIfUnchanged));
  noteWhatWasRead();
  clearIfUnchanged();

  return {
    advice,
    look,
    lookIfTouched,
    isChanged: () => wasChanged || writtenIn(model) !== opened,
    trouble: () => (model.dirty ? trouble : ""),
    onNews: (told) => (listener = told),
    hasOpened: () => (areOutputsChanges = !is_lesson),
  };
}
