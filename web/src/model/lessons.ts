/** The lesson: six scenes, each of which shows why the next is needed. */
import { readMap } from "../library/maps";
import { mapPart } from "./maps";
import { type Algorithm, type Scene, searchBy } from "./scene";

const WALLED = `
.................
.................
........#........
........#........
........#........
..S.....#.....G..
........#........
........#........
........#........
.................
.................`;

const MARSH = `
.................
.................
.......555.......
......55555......
.....5555555.....
..S..5555555..G..
.....5555555.....
.....555555......
......5555.......
.......55........
.................`;

const MEADOW = `
.................
.................
.................
.................
...........#.....
......S....#...G.
...........#.....
.................
.................
.................
.................`;

const TRAP = `
.................
.................
.....#######.....
...........#.....
...........#..G..
...........#.....
...........#.....
...........#.....
.S.#########.....
.................
.................`;

interface Lesson {
  title: string;
  text: string;
  map: string;
  algorithms: Algorithm[];
}

export const LESSONS: readonly Lesson[] = [
  {
    title: "Breadth-first search spreads in rings",
    text: "BFS keeps a list of open cells, and always expands the oldest: it opens that cell’s neighbours. So it finds the path with the fewest steps. But are the fewest steps always best?",
    map: WALLED,
    algorithms: ["bfs"],
  },
  {
    title: "Steps are not costs",
    text: "A step into this marsh costs 5. BFS only counts steps, so it wades straight through, and its path is not the cheapest. We need a search that adds up costs.",
    map: MARSH,
    algorithms: ["bfs"],
  },
  {
    title: "Dijkstra’s algorithm counts the cost",
    text: "Dijkstra expands the open cell with the lowest cost so far, g. It goes round the marsh, and always finds the cheapest path. But it has no idea where the goal is, so it looks everywhere.",
    map: MARSH,
    algorithms: ["bfs", "dijkstra"],
  },
  {
    title: "Greedy search heads for the goal",
    text: "A heuristic, h, estimates the cost that remains. Greedy search expands the open cell with the lowest h, and here it does a fraction of the work. But it has forgotten the cost so far.",
    map: MEADOW,
    algorithms: ["dijkstra", "greedy"],
  },
  {
    title: "Greed can be fooled",
    text: "The dead end looks near to the goal, so greedy search runs into it, and its path is too long. Dijkstra is right but slow, and greedy search is quick but wrong. Can we have the best of both?",
    map: TRAP,
    algorithms: ["dijkstra", "greedy"],
  },
  {
    title: "A* adds the two",
    text: "A* expands the open cell with the lowest f = g + h. If h never overestimates, its path is as cheap as Dijkstra’s, for less work. Now draw some walls, and try to fool it.",
    map: TRAP,
    algorithms: ["dijkstra", "greedy", "astar"],
  },
];

export function withLesson(scene: Scene, lesson: number): Scene {
  const { map, algorithms } = LESSONS[lesson];
  return {
    ...scene,
    ...mapPart(readMap(new TextEncoder().encode(map)), "Lesson"),
    neighbours: "4",
    corners: "never",
    searches: algorithms.map(searchBy),
    showsField: false,
    lesson,
    beforeLesson: scene.lesson === undefined ? scene : scene.beforeLesson,
  };
}

export function withoutLesson(scene: Scene): Scene {
  return scene.beforeLesson ?? { ...scene, lesson: undefined };
}

/** Only the lesson's last scene asks for drawing. */
export function isForWatching({ lesson }: Scene): boolean {
  return lesson !== undefined && lesson < LESSONS.length - 1;
}
