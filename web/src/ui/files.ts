/** Opening a map by the button or by dropping it, and saving the map or a picture. */
import type { App } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { pictureOf } from "../draw/picture";
import { writeMap } from "../library/maps";
import { readMapFile } from "../model/map-file";
import { cornersForNewMap, mapPart } from "../model/maps";
import { movesInName, movesPart, savedNameOf } from "../model/saved-name";
import { movesText } from "../model/words";
import { button, input, make } from "./dom";
import { complain, dismiss, say } from "./message";
import type { Stage } from "./stage";

export function connectFiles(app: App, stage: Stage): void {
  const chooser = input("file");
  button("open", () => chooser.click());
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) void open(app, file);
    // So that the same file can be chosen again.
    chooser.value = "";
  });

  const showDropping = (is: boolean): boolean => document.body.classList.toggle("dropping", is);
  addEventListener("dragover", (event) => {
    if (showDropping(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => showDropping(false));
  addEventListener("drop", (event) => {
    showDropping(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void open(app, file);
  });

  button("save-map", () => {
    const text = writeMap(app.scene.terrain, app.scene.start, app.scene.goal);
    download(new Blob([text], { type: "text/plain" }), savedNameOf(app.scene));
    const notes: string[] = [];
    if (!text.includes("S") || !text.includes("G"))
      notes.push("The file cannot mark both ends on this map. A link keeps them.");
    if (movesPart(app.scene))
      notes.push(`Only the file’s name records the moves: ${movesText(app.scene)}.`);
    if (notes.length > 0) say(notes.join(" "));
  });
  button("save-picture", () => {
    app.point(undefined);
    app.update();
    const panels = stage.panes.map((pane) => pane.panel());
    pictureOf(panels, app.palette, devicePixelRatio).toBlob((picture) => {
      if (picture) download(picture, "astar.png");
      else complain("Cannot save the picture", "the browser could not encode it");
    });
  });
}

async function open(app: App, file: File, holdsCosts = false): Promise<void> {
  try {
    const map = await readMapFile(file, holdsCosts);
    app.look(WHOLE_MAP);
    const saved = movesInName(file.name);
    const moves = saved ?? { corners: cornersForNewMap(app.scene, "never") };
    const isChanged = saved && movesPart(saved) !== movesPart(app.scene);
    app.commit({ ...app.scene, ...mapPart(map, file.name, map.mapArguments), ...moves });
    if (map.notes) say(`${file.name}: ${withoutOptions(map.notes)}.`);
    else if (isChanged)
      say(`The moves are those that the map was saved with: ${movesText(saved)}.`);
    else dismiss();
  } catch (error) {
    const mayHoldCosts = !holdsCosts && String(error).includes("`cells=costs`");
    const remedy = { label: "Read as costs", act: () => void open(app, file, true) };
    const reason = withoutOptions(error instanceof Error ? error.message : String(error));
    complain(`Cannot open ${file.name}`, reason, mayHoldCosts ? remedy : undefined);
  }
}

/** Drops the clauses of a reader's message that name an option, or a file, for the program. */
function withoutOptions(message: string): string {
  return message.replace(/, and those of `terrain`|; [^;]*(`[\w=-]+`|YAML)[^;]*/g, "");
}

function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
