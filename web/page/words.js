// The page's own words, in each language that Cosmos has.

const ENGLISH = {
  begin: "Play",
  story: "Story",
  status: "Status",
  command: "Your command",
  key: "Press a key",
  space: "Space",
  more: "More ↓",
  theme: "Light or dark",
  transcript: "Transcript",
  transcriptKept: "All of your play is kept. The Transcript button downloads it.",
  noCommandFiles: "This page cannot record or replay a file of commands.",
  ended: "The story has ended.",
  fault: "The story has stopped with an error:",
  startOver: "Start over",
  overQuestion:
    "Start the story from its beginning? Your saved games stay; the transcript does not.",
  updated: "The story has changed since you last played, so it starts from the beginning.",
  placeNotKept:
    "This browser's storage is full or blocked, so a reload will lose your place. Saving will give you a file.",
  saves: "Saves",
  save: "Save",
  restore: "Restore",
  replace: "Replace",
  name: "Name of the saved game",
  game: "Game",
  download: "Download",
  delete: "Delete",
  sure: "Really delete?",
  import: "Import a file…",
  close: "Close",
  cancel: "Cancel",
  noSaves: "No saved games yet. Type SAVE in the story to make one.",
  noSuchSave: "No saved game has that name.",
  exists: "A saved game has that name already.",
  saveNotKept:
    "This browser's storage is full or blocked, so your game was downloaded as a file. Import it to go on.",
  notKept: "only until this page closes",
  notSave: "This is not a saved game.",
  otherStory: "This was saved from another story, or another release of this one.",
  damaged: "This saved game is damaged.",
  oldBrowser: "This browser cannot run the story. It needs one from 2023 or later.",
};

/** @type {Record<string, typeof ENGLISH>} */
const TRANSLATIONS = {
  de: {
    begin: "Spielen",
    story: "Geschichte",
    status: "Status",
    command: "Dein Befehl",
    key: "Drücke eine Taste",
    space: "Leertaste",
    more: "Weiter ↓",
    theme: "Hell oder dunkel",
    transcript: "Protokoll",
    transcriptKept: "Das ganze Spiel wird mitgeschrieben. Mit „Protokoll“ lädst du es herunter.",
    noCommandFiles: "Diese Seite kann keine Befehlsdatei aufzeichnen oder abspielen.",
    ended: "Die Geschichte ist zu Ende.",
    fault: "Die Geschichte wurde wegen eines Fehlers angehalten:",
    startOver: "Neu beginnen",
    overQuestion: "Von vorn beginnen? Deine Spielstände bleiben erhalten, das Protokoll nicht.",
    updated: "Die Geschichte wurde seit deinem letzten Spiel geändert und beginnt von vorn.",
    placeNotKept:
      "Der Speicher des Browsers ist voll oder gesperrt. Beim Neuladen geht dein Fortschritt verloren. Beim Speichern erhältst du eine Datei.",
    saves: "Spielstände",
    save: "Speichern",
    restore: "Laden",
    replace: "Ersetzen",
    name: "Name des Spielstands",
    game: "Spiel",
    download: "Herunterladen",
    delete: "Löschen",
    sure: "Wirklich löschen?",
    import: "Datei importieren …",
    close: "Schließen",
    cancel: "Abbrechen",
    noSaves: "Noch keine Spielstände. Gib im Spiel SPEICHERN ein.",
    noSuchSave: "Es gibt keinen Spielstand mit diesem Namen.",
    exists: "Es gibt schon einen Spielstand mit diesem Namen.",
    saveNotKept:
      "Der Speicher des Browsers ist voll oder gesperrt. Dein Spielstand wurde als Datei heruntergeladen. Importiere sie, um weiterzuspielen.",
    notKept: "nur bis zum Schließen der Seite",
    notSave: "Das ist kein Spielstand.",
    otherStory: "Dieser Spielstand gehört zu einer anderen Geschichte oder Version.",
    damaged: "Dieser Spielstand ist beschädigt.",
    oldBrowser: "Die Geschichte braucht einen Browser von 2023 oder später.",
  },
  es: {
    begin: "Jugar",
    story: "Historia",
    status: "Estado",
    command: "Tu orden",
    key: "Pulsa una tecla",
    space: "Espacio",
    more: "Más ↓",
    theme: "Claro u oscuro",
    transcript: "Transcripción",
    transcriptKept: "Toda la partida queda anotada. El botón Transcripción la descarga.",
    noCommandFiles: "Esta página no puede grabar ni reproducir un archivo de órdenes.",
    ended: "La historia ha terminado.",
    fault: "La historia se ha detenido por un error:",
    startOver: "Empezar de nuevo",
    overQuestion:
      "¿Empezar desde el principio? Las partidas guardadas se conservan; la transcripción, no.",
    updated: "La historia ha cambiado desde la última vez, así que empieza desde el principio.",
    placeNotKept:
      "El almacenamiento del navegador está lleno o bloqueado: al recargar perderás tu progreso. Al guardar recibirás un archivo.",
    saves: "Partidas",
    save: "Guardar",
    restore: "Cargar",
    replace: "Reemplazar",
    name: "Nombre de la partida",
    game: "Partida",
    download: "Descargar",
    delete: "Borrar",
    sure: "¿Borrar de verdad?",
    import: "Importar un archivo…",
    close: "Cerrar",
    cancel: "Cancelar",
    noSaves: "Aún no hay partidas. Escribe GUARDAR en la historia.",
    noSuchSave: "No hay ninguna partida con ese nombre.",
    exists: "Ya hay una partida con ese nombre.",
    saveNotKept:
      "El almacenamiento del navegador está lleno o bloqueado, así que la partida se ha descargado como archivo. Impórtalo para continuar.",
    notKept: "solo hasta cerrar esta página",
    notSave: "Esto no es una partida guardada.",
    otherStory: "Esta partida es de otra historia o de otra versión.",
    damaged: "Esta partida está dañada.",
    oldBrowser: "La historia necesita un navegador de 2023 o posterior.",
  },
};

export const words = TRANSLATIONS[document.documentElement.lang.slice(0, 2)] ?? ENGLISH;

/** Puts the words into the markup, which names them. */
export function fillInWords() {
  const word = (/** @type {string | null} */ key) =>
    words[/** @type {keyof typeof ENGLISH} */ (key)];
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = word(element.getAttribute("data-text"));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = word(element.getAttribute("data-label"));
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}
