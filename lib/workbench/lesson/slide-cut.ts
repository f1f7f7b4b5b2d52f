/** How a cell's outputs are spread over slides. A page reads this too. */

/** One of `count` equal parts of a long table or text, of which at most `most` rows are shown in all. */
export interface Share {
  index: number;
  count: number;
  most: number;
}

export interface Cut {
  /** The outputs, by their places among the cell's. With no `to`, all that follow. */
  from: number;
  to?: number;
  share?: Share;
}

/** The rows of a share, and what to say below them if it is the last and some are left out. */
export function shareOf<Row>(rows: Row[], { index, count, most }: Share): { rows: Row[]; remark?: string } {
  const size = Math.ceil(Math.min(rows.length, most) / count);
  const isCutShort = index === count - 1 && rows.length > size * count;
  return {
    rows: rows.slice(index * size, (index + 1) * size),
    remark: isCutShort ? `共 ${rows.length} 行，其余见正文。` : undefined,
  };
}
