/** Finds submissions that share much that nobody else wrote. docs/marking.md says how often it errs. */
import type { Exercise } from "../../lesson/exercises";
import type { Lesson } from "../../lesson/lesson";
import { codePieces, textPieces } from "./pieces";

export interface Work {
  /** Two files with one 学号 are one student's. */
  number: string;
  name: string;
  answers: Map<Exercise, string>;
  written: Map<Exercise, string>;
}

export interface Likeness<W> {
  exercise: Exercise;
  part: "answers" | "written";
  works: W[];
}

export interface Group<W> {
  works: W[];
  likenesses: Likeness<W>[];
}

/** A piece is what anyone might write once more students have it than this, and than this share of the class. */
const MANY = { students: 5, share: 0.05 };

/**
 * Two answers are alike if the share `alike` of the shorter one's pieces is in the other. Two students are shown if
 * the rare pieces that their alike answers share weigh `enough`, over the whole homework.
 */
const PARTS = {
  answers: { cut: codePieces, alike: 0.8, enough: 60 },
  written: { cut: textPieces, alike: 0.6, enough: 30 },
};
type Part = keyof typeof PARTS;

/** The starters, the solutions' code, and whatever a student may have taken from the lesson. */
function givenBy({ cells }: Lesson, part: Part): Set<string> {
  const own = cells.filter(({ type, hiddenAs }) =>
    part === "answers" ? type === "code" : type !== "code" && !hiddenAs,
  );
  return new Set(own.flatMap(({ source }) => [...PARTS[part].cut(source)]));
}

/** Each pair of alike answers, by their places, with the weight of the rare pieces that they share. */
function* alikePairs(answers: string[][], students: unknown[], alike: number) {
  const many = Math.max(MANY.students, MANY.share * new Set(students).size);
  const holders = new Map<string, number[]>();
  answers.forEach((pieces, i) =>
    pieces.forEach((piece) => holders.set(piece, [...(holders.get(piece) ?? []), i])),
  );
  /** 1 for a piece that only two students have, and less the more do. */
  const weightOf = (piece: string) => {
    const count = new Set(holders.get(piece)!.map((i) => students[i])).size;
    return count > many ? 0 : 1 / Math.sqrt(count - 1);
  };
  const weights = new Map(Array.from(holders.keys(), (piece) => [piece, weightOf(piece)]));
  for (const [a, pieces] of answers.entries()) {
    const shared = new Map<number, { all: number; rare: number }>();
    for (const piece of pieces) {
      for (const b of holders.get(piece)!.filter((b) => b > a && students[b] !== students[a])) {
        const { all, rare } = shared.get(b) ?? { all: 0, rare: 0 };
        shared.set(b, { all: all + 1, rare: rare + weights.get(piece)! });
      }
    }
    for (const [b, { all, rare }] of shared) {
      if (all >= alike * Math.min(pieces.length, answers[b].length)) yield { a, b, rare };
    }
  }
}

/** The groups, the most alike first. */
export function similarGroups<W extends Work>(works: W[], lesson: Lesson): Group<W>[] {
  const students = works.map((work) => work.number || work.name || work);
  const pairs = new Map<string, { places: number[]; evidence: number; on: [Exercise, Part][] }>();
  const parts = ["answers", "written"] as const;
  for (const part of parts) {
    const given = givenBy(lesson, part);
    for (const exercise of lesson.homework) {
      const answers = works.map((work) =>
        [...PARTS[part].cut(work[part].get(exercise) ?? "")].filter((piece) => !given.has(piece)),
      );
      for (const { a, b, rare } of alikePairs(answers, students, PARTS[part].alike)) {
        if (rare === 0) continue;
        const pair = pairs.get(`${a} ${b}`) ?? { places: [a, b], evidence: 0, on: [] };
        pair.evidence += rare / PARTS[part].enough;
        pair.on.push([exercise, part]);
        pairs.set(`${a} ${b}`, pair);
      }
    }
  }

  const close = [...pairs.values()]
    .filter(({ evidence }) => evidence >= 1)
    .sort((a, b) => b.evidence - a.evidence);
  let groups: (typeof close)[] = [];
  for (const pair of close) {
    const met = groups.filter((group) =>
      group.some(({ places }) => places.some((i) => pair.places.includes(i))),
    );
    if (met.length === 0) groups.push([pair]);
    else met[0].push(pair, ...met.slice(1).flat());
    groups = groups.filter((group) => met.indexOf(group) < 1);
  }
  const worksOf = (some: typeof close) =>
    works.filter((_, i) => some.some(({ places }) => places.includes(i)));
  return groups.map((group) => ({
    works: worksOf(group),
    likenesses: lesson.homework
      .flatMap((exercise) =>
        parts.map((part) => {
          const some = group.filter(({ on }) => on.some((one) => one[0] === exercise && one[1] === part));
          return { exercise, part, works: worksOf(some) };
        }),
      )
      .filter((likeness) => likeness.works.length > 0),
  }));
}
