/**
 * What a call of the library's or the browser's may do. The library changes nothing that it is given, and only its
 * random generators and iterators keep a state. A function that is not named here may keep and call all that it gets.
 */
import type { Effects, Thing } from "./things";

const named = (names: string) => new RegExp(`^(${names.replace(/ /g, "|")})$`);

const CHANGES_ITSELF = named(
  "push pop shift unshift splice sort reverse fill copyWithin set\\w* add delete clear next exec",
);
const CHANGES_FIRST = named("shuffle assign defineProperty defineProperties setPrototypeOf");
const HAS_STATE = named("createRandom progress split keys values entries matchAll");
const GIVES_ITSELF = named("sort reverse fill copyWithin set add");
const GIVES_FIRST = named("shuffle assign freeze defineProperty");
const GIVES_A_PART = named("at find findLast pop shift get choice");
const GIVES_ANY = named("reduce reduceRight call apply then catch finally resolve race");
/** These call their function on each item, and do not keep it. */
const LOOPS = named("map flatMap from filter forEach some every find\\w* sort toSorted reduce reduceRight");

export interface OutsideCall {
  name: string;
  callee: Thing[];
  /** What stands before the dot. */
  owner: Thing[];
  args: Thing[][];
  /** As danfo's `inplace` asks. */
  isInPlace: boolean;
  /** The new value that it gives, and the new values inside that. */
  result: Thing;
  inside: Thing;
  /** Calls a function of the notebook's, with what each of its parameters may get. */
  call(fn: Thing, argumentAt: (index: number) => Thing[], self: Thing[]): Thing[];
}

/** Gives what the call may give. */
export function callOutside(effects: Effects, outside: OutsideCall): Thing[] {
  const { name, callee, owner, args, result, inside, call } = outside;
  const [first = []] = args;
  const given = args.flat();
  const all = effects.openAll([...callee, ...owner, ...given]);
  const isForeign = name === "loadTf" || [...callee, ...owner].some((one) => one.isForeign);
  effects.change(
    isForeign ? all.filter((one) => one.isForeign || !one.name) : all.filter(({ hasState }) => hasState),
  );
  if (!isForeign && (CHANGES_ITSELF.test(name) || outside.isInPlace))
    effects.change(
      owner,
      given.filter(({ code }) => !code || name !== "sort"),
    );
  if (CHANGES_FIRST.test(name)) effects.change(first, effects.open(given));

  const isLoop = LOOPS.test(name) && owner.length > 0;
  const items = effects.open(name === "from" ? first : owner);
  const returned = (isLoop ? given : all).flatMap((fn) => {
    if (!fn.code) return [];
    if (!isLoop)
      return call(
        fn,
        () => all,
        all.filter(({ holds }) => holds.has(fn)),
      );
    const sums = name.startsWith("reduce") ? [...(args[1] ?? []), ...result.holds] : [];
    return call(fn, (index) => [...items, ...sums, ...(index > 1 ? owner : [])], []);
  });

  if (isLoop) {
    const isMapped = /^(map|flatMap|from)$/.test(name) && given.some(({ code }) => code);
    effects.fill(result, [
      ...returned,
      ...(name === "flatMap" ? effects.open(returned) : []),
      ...(isMapped ? [] : items),
    ]);
    // A function of the library's may be what maps.
    if (!given.some(({ code }) => code)) effects.fill(result, [effects.fill(inside, [inside])]);
  } else {
    // A number that was drawn does not hold its generator, though a list of generators does.
    const kept = all.filter((one) => !one.name && !(one.hasState && owner.includes(one)));
    effects.fill(result, [effects.fill(inside, [inside]), ...kept, ...returned]);
  }
  if (isForeign) result.isForeign = inside.isForeign = true;
  if (HAS_STATE.test(name) && !owner.some((one) => one.name === "Object")) result.hasState = true;

  if (GIVES_ITSELF.test(name) && owner.length > 0) return [...owner, result];
  if (GIVES_FIRST.test(name)) return first;
  if (GIVES_A_PART.test(name)) return [...items, ...effects.open(first)];
  return GIVES_ANY.test(name) || isForeign ? [result, ...result.holds, ...given] : [result];
}
