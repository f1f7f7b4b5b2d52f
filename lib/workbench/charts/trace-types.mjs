/** The kinds of trace that the library's charts are made of. Plotly with only these is a quarter of its size. */
export const BASIC_TRACES = ["scatter", "bar", "box", "heatmap"];

/** The kinds for which plotly would fetch tiles or outlines. */
export const MAP_TRACE = /geo$|^choropleth|^(scatter|density)map/;
