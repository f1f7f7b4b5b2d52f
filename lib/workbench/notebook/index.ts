/** Reading, writing and running notebooks. */
export * from "./format";
export * from "./json";
export * from "./files";
export * from "./execute";
