/** All that a notebook imports. */
export * from "./core/index";
export * from "./splitters/index";
export * from "./features/index";
export * from "./models/index";
export * from "./datasets/index";
export * from "./evaluation/index";
export * from "./audit/index";
export * from "./display/index";
