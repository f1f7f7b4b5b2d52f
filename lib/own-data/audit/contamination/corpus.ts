import type { LetterReader, Letters } from "./letters";

/** The documents, and how to walk through them. */
export interface Corpus {
  documents: readonly string[];
  read: LetterReader;
  /** How many letters a stretch shares with the one before, so that a copy lies whole in one of them. */
  overlap: number;
  /** Moves the progress bar by so many characters, and lets an interrupt through. */
  step(characters: number): Promise<void>;
}

/** Reads the corpus a stretch at a time, so that memory does not grow with it. */
export async function walk(
  { documents, read, overlap, step }: Corpus,
  visit: (letters: Letters, document: number) => void,
): Promise<void> {
  for (const [document, text] of documents.entries()) {
    for (let from = 0; from < text.length;) {
      const letters = read(text, from);
      visit(letters, document);
      const next = letters.isFull ? letters.offsets.at(-overlap)! : text.length;
      await step(next - from);
      from = next;
    }
  }
}
