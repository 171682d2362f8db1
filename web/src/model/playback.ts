/** Which step of a race is shown, and how that moves on. */
import type { Race } from "./race";

export class Playback {
  isPlaying = false;
  /** A factor on the usual pace. */
  speed = 1;
  /** In steps, with a fraction while playing. Infinity stays at the end, however far that moves. */
  private position = Infinity;

  stepIn(race: Race): number {
    return Math.min(Math.floor(this.position), race.steps);
  }

  /** The step at which it is paused, unless that is the end. */
  get pausedAt(): number | undefined {
    return this.isPlaying || this.position === Infinity ? undefined : Math.floor(this.position);
  }

  /** Pauses at a step. */
  seek(step: number): void {
    this.isPlaying = false;
    this.position = Math.max(step, 0);
  }

  /** Plays on, or from the start if it is at the end. */
  play(): void {
    this.isPlaying = true;
    if (this.position === Infinity) this.position = 0;
  }

  /** Any search plays in a few seconds, but a short one no faster than the eye can follow. */
  advance(race: Race, seconds: number): void {
    if (this.isPlaying) {
      const pace = Math.max(race.steps / 5, Math.min(race.steps / 2.5, 60), 4);
      this.position = Math.min(this.position + pace * this.speed * seconds, race.steps);
    }
    if (race.isOver && this.position >= race.steps) this.seek(Infinity);
  }
}
