/** The lesson's card. */
import type { App } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { LESSONS, withLesson } from "../model/lessons";
import { button, element, enable } from "./dom";

export function connectLesson(app: App): void {
  const open = (lesson: number): void => {
    app.look(WHOLE_MAP);
    app.commit(withLesson(app.scene, lesson));
    app.select(app.scene.searches.length - 1);
    app.demonstrate();
  };
  const close = (): void => {
    app.commit({ ...app.scene, lesson: undefined });
    begin.focus();
  };
  const current = (): number => app.scene.lesson ?? 0;
  const isLast = (): boolean => current() === LESSONS.length - 1;
  const back = button("lesson-back", () => open(current() - 1));
  const next = button("lesson-next", () => (isLast() ? close() : open(current() + 1)));
  const begin = button("lesson-begin", () => {
    open(0);
    next.focus();
  });
  button("lesson-close", close);

  app.watch(
    () => [app.scene.lesson],
    () => {
      element("lesson").hidden = app.scene.lesson === undefined;
      element("lesson-count").textContent = `${current() + 1} of ${LESSONS.length}`;
      element("lesson-title").textContent = LESSONS[current()].title;
      element("lesson-text").textContent = LESSONS[current()].text;
      enable(back, current() > 0);
      next.textContent = isLast() ? "Finish" : "Next";
    },
  );
}
