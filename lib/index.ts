/** All that a notebook imports. */
export * from "./core/index";
export * from "./splitters/index";
export * from "./features/index";
export * from "./models/index";
export * from "./datasets/index";
export * from "./metrics/index";
export * from "./evaluation/index";
export * from "./inference/index";
export * from "./own-data/index";
export * from "./display/index";
