/** How charts look. It is applied when a chart is drawn, so that stored figures stay small and follow the theme. */

export const FONT =
  '"PingFang SC", "Hiragino Sans GB", "Microsoft YaHei", "Noto Sans CJK SC", system-ui, sans-serif';

const LIGHT = {
  ink: "#26292e",
  line: "#8a9099",
  grid: "rgba(0,0,0,0.09)",
  paper: "#ffffff",
  accent: "#0072b2",
};
const DARK = { ink: "#e3e5e8", line: "#7d848e", grid: "#363a40", paper: "#22252a", accent: "#6cb8ec" };

/** `COLORS.truth` and `COLORS.train` are too dark for a dark page; these stand in for them there. */
export const ON_DARK: Record<string, string> = { "#2B2B2B": "#F0F0F0", "#0072B2": "#2E8FD0" };

/** The smallest type, in pixels, for the value on a bar. */
export const SMALLEST_VALUE = 9;

export const fontSize = (narrow: boolean): number => (narrow ? 12 : 15);

/** A plotly template for the given theme and width. */
export function template(dark: boolean, narrow: boolean, smallest = SMALLEST_VALUE): object {
  const { ink, line, grid, paper, accent } = dark ? DARK : LIGHT;
  const axis = {
    automargin: true,
    gridcolor: grid,
    linecolor: line,
    tickcolor: line,
    zerolinecolor: line,
    zeroline: false,
    showline: true,
    ticks: "outside",
    ticklen: 4,
    exponentformat: "none",
    title: { standoff: narrow ? 6 : 10 },
  };
  return {
    layout: {
      font: { family: FONT, size: fontSize(narrow), color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      colorway: ["#7A5CC6", "#2FA8A0", "#CC6677", "#999933", "#88CCEE", "#AA4499", "#A6761D"],
      margin: { l: 16, r: narrow ? 16 : 32, t: 16, b: 16 },
      legend: {
        orientation: "h",
        x: 0,
        y: 1.03,
        yanchor: "bottom",
        traceorder: "normal",
        tracegroupgap: 0,
        maxheight: 0.6,
      },
      hoverlabel: { bgcolor: paper, bordercolor: line, font: { family: FONT, color: ink } },
      // A bar's value that would be too small to read is left out.
      uniformtext: { minsize: smallest, mode: "hide" },
      hovermode: "closest",
      modebar: { orientation: "v", bgcolor: "rgba(0,0,0,0)", color: line, activecolor: accent },
      xaxis: axis,
      yaxis: axis,
      sliderdefaults: {
        bgcolor: accent,
        activebgcolor: accent,
        bordercolor: line,
        tickcolor: line,
        ticklen: 4,
        minorticklen: 2,
      },
    },
    data: { bar: [{ error_x: { color: ink }, error_y: { color: ink }, marker: { line: { width: 0 } } }] },
  };
}

/** Plotly's own words, in Chinese. */
export const LOCALE = {
  dictionary: {
    "Download plot as a PNG": "保存为图片",
    "Reset axes": "还原坐标轴",
    "Double-click to zoom back out": "双击还原",
    "Double-click on legend to isolate one trace": "双击图例，只看这一项",
  },
};
