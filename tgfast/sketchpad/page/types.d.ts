// What the page and the server say to each other. See messages.py.

type Place = [number, number];
type Places = Record<string, Place>;
type Kind = "point" | "line" | "circle";

interface Sketch {
  text: string;
  places: Places;
  hidden: string[];
}

interface View {
  width: number;
  height: number;
  centre: Place;
  scale: number;
}

interface Subject {
  fact: string;
}

interface Choice {
  at?: Place;
  point?: string;
  curves?: string[];
  number?: string;
}

interface Spot {
  name: string;
  at: Place;
  role: string;
  is_free: boolean;
}

interface Caption {
  at: Place;
  role: string;
  base: string;
  subscript: string;
  primes: number;
  is_size: boolean;
  point: string | null;
}

interface Target {
  term: string;
  name: string | null;
  kind: Kind;
  path: string;
  is_whole: boolean;
}

interface Picture {
  origin: Place;
  scale: number;
  areas: string[];
  strokes: { path: string; role: string }[];
  spots: Spot[];
  captions: Caption[];
  targets: Target[];
}

interface Thing {
  name: string;
  kind: Kind;
  definition: string;
  term: string;
}

interface Figure {
  places: Places;
  view: View;
  picture: Picture;
  things: Thing[];
  has_goal: boolean;
  light: Picture | null;
  hindrance: string;
}

interface Tool {
  key: string;
  title: string;
  about: string;
  inputs: ("point" | "line" | "segment" | "circle" | "curve" | "any" | "number" | "spot")[];
  aliases: string;
}

interface Fact {
  claim: string;
  words: string;
  is_deduced: boolean;
  subject: Subject;
}

interface Stage {
  picture: Picture;
  view: View;
}

interface Line {
  kind: string;
  words: string;
  stage: number;
  light: Picture | null;
  reason: string;
  claim: number | null;
}

interface Posed {
  text: string;
  statement: string;
  difficulty: string;
}

interface Verdict {
  verdict: "proved" | "conditional" | "refuted" | "unproved";
  statement: string;
  remarks: string[];
  answers: string[];
  known_as: string;
  hints: string[];
  lines: Line[];
  stages: Stage[];
  is_own_figure: boolean;
  suggested: string | null;
  counterexample: Places | null;
  counter_stage: Stage | null;
  posed: Posed | null;
}

interface Sheet {
  title: string;
  problems: Posed[];
}

/** A file, with its content in base 64. */
interface Opening {
  name: string;
  content: string;
  choice?: number;
}

interface Version {
  text: string;
  drawn: Sketch;
}

interface Work {
  now: Version;
  title: string;
  past: Version[];
  future: Version[];
  view: View | null;
  revision: number;
}

interface Start {
  tools: Tool[];
  examples: string[];
  given: Opening | null;
  given_key: string | null;
  limits: { bytes: number; characters: number; points: number };
}

interface Fault {
  line?: number | null;
  cause: string;
}

interface Seen {
  sketch: Sketch;
  view: View;
}

interface Step extends Seen {
  tool: string;
  picks: Choice[];
  is_mirrored: boolean;
}

interface Claim extends Seen {
  claim: string;
}

type Made = { content: string };

/** Each task's request and answer. */
interface Tasks {
  draw: [Seen & { fits: boolean }, Figure];
  drag: [Seen & { point: string; to: Place; subject: Subject | null }, Figure];
  light: [Seen & { subject: Subject }, Picture];
  preview: [Step, Picture];
  step: [Step, Sketch];
  rename: [{ sketch: Sketch; name: string; words: string }, Sketch];
  delete: [{ sketch: Sketch; name: string }, Sketch];
  suppose: [{ sketch: Sketch; words: string }, Sketch];
  place: [{ sketch: Sketch }, Sketch];
  save: [{ sketch: Sketch }, string];
  news: [{ sketch: Sketch; known: string[] }, { new: string[]; facts: Fact[] }];
  facts: [{ sketch: Sketch }, { facts: Fact[] }];
  open: [Opening, { sketch: Sketch | null; title: string; notes: string[]; choices: string[] }];
  export: [{ sketch: Sketch; suffix: string }, Made];
  prove: [Claim, Verdict];
  report: [Claim & { suffix: string }, Made];
  print: [{ sheet: Sheet; suffix: string; with_solutions: boolean }, Made];
  propose: [
    { sketch: Sketch; seed: number; difficulty: string },
    { posed: Posed; statement: string; stage: Stage; text: string }[],
  ];
}
