import { instance } from "@viz-js/viz";

onmessage = ({ data }: MessageEvent<string>) => {
  instance()
    .then((graphviz) => postMessage(graphviz.renderString(data, { format: "svg" })))
    .catch(reportError);
};
