/** Play, pause, step and scrub, and the sentence on the step that is shown. */
import type { App } from "../app";
import { countText, stepText } from "../model/words";
import { button, element, enable, find, input, select } from "./dom";

export function connectTransport(app: App): void {
  const scrubber = input("scrubber");
  const play = button("play", () => app.togglePlay());
  const backward = [
    button("to-start", () => app.seek(0)),
    button("back", () => app.seek(app.step - 1)),
  ];
  const forward = [
    button("forward", () => app.seek(app.step + 1)),
    button("to-end", () => app.seek(Infinity)),
  ];
  scrubber.addEventListener("input", () => app.seek(scrubber.valueAsNumber));
  select("speed").addEventListener("change", () => {
    app.playback.speed = Number(select("speed").value);
  });

  app.watch(
    () => [app.playback.isPlaying],
    () => {
      const { isPlaying } = app.playback;
      play.title = isPlaying ? "Pause" : "Play";
      play.setAttribute("aria-label", play.title);
      find("use", SVGUseElement, play).setAttribute("href", isPlaying ? "#i-pause" : "#i-play");
      // A screen reader could not keep up with a search that is playing.
      element("sentence").setAttribute("aria-live", isPlaying ? "off" : "polite");
    },
  );
  app.watch(
    () => [app.selectedRun, app.selectedRun.result, app.step, app.race.steps],
    () => {
      const { step, race } = app;
      scrubber.max = `${race.steps}`;
      scrubber.value = `${step}`;
      element("step").textContent = `Step ${countText(step)} of ${countText(race.steps)}`;
      element("step").style.minWidth = `${7 + 2 * countText(race.steps).length}ch`;
      element("sentence").textContent = stepText(race, app.selectedRun, step);
      for (const control of backward) enable(control, step > 0);
      for (const control of forward) enable(control, step < race.steps);
    },
  );
}
