/** The lesson's card. */
import type { App } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { isForWatching, LESSONS, withLesson, withoutLesson } from "../model/lessons";
import { button, element, enable } from "./dom";

export function connectLesson(app: App): void {
  const open = (lesson: number): void => {
    app.commit(withLesson(app.scene, lesson));
    app.look(WHOLE_MAP);
    app.select(app.scene.searches.length - 1);
    app.update();
    app.demonstrate();
    // The stage leaves room for the card, so that both fit in a small window.
    const { top } = element("lesson").getBoundingClientRect();
    const { bottom } = element("stage").getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) element("lesson").scrollIntoView();
  };
  const close = (): void => {
    app.commit(withoutLesson(app.scene));
    begin.focus();
  };
  const current = (): number => app.scene.lesson ?? 0;
  const isLast = (): boolean => current() === LESSONS.length - 1;
  const back = button("lesson-back", () => open(current() - 1));
  const next = button("lesson-next", () => (isLast() ? close() : open(current() + 1)));
  const begin = button("lesson-begin", () => {
    open(0);
    next.focus({ preventScroll: true });
  });
  button("lesson-close", close);

  app.watch(
    () => [app.scene.lesson],
    () => {
      element("lesson").hidden = app.scene.lesson === undefined;
      element("lesson-count").textContent = `${current() + 1} of ${LESSONS.length}`;
      element("lesson-title").textContent = LESSONS[current()].title;
      element("lesson-text").textContent = LESSONS[current()].text;
      element("stage").classList.toggle("for-watching", isForWatching(app.scene));
      enable(back, current() > 0);
      next.textContent = isLast() ? "Finish" : "Next";
    },
  );
}
