// Builds the committed bundles. --watch rebuilds on change; --check fails if one is stale.
import { readFileSync } from "node:fs";
import * as esbuild from "esbuild";

/** By the name that each has in president_widget/hosts/static. */
const entryPoints = {
  table: "src/widget.ts",
  loader: "src/loader.ts",
  replay: "src/page/replay.ts",
  results: "src/page/results.ts",
  play: "src/page/play.ts",
  scorm: "src/page/scorm/main.ts",
  embed: "src/page/embed.ts",
  worker: "src/page/worker.ts",
  room: "src/room/main.tsx",
};

const shared = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox121", "safari16.4"],
};

/** An imported style sheet becomes minified text, for a shadow root. */
const styleText = {
  name: "style-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const sheet = await esbuild.build({
        ...shared,
        entryPoints: [path],
        write: false,
        metafile: true,
      });
      const watchFiles = Object.keys(sheet.metafile.inputs);
      return { contents: sheet.outputFiles[0].text, loader: "text", watchFiles };
    });
  },
};

const options = {
  ...shared,
  entryPoints,
  outdir: "../president_widget/hosts/static",
  format: "esm",
  plugins: [styleText],
  // Calls of h() are shorter than those of the runtime that tsconfig.json checks the types with.
  tsconfigRaw: { compilerOptions: { jsxFactory: "h", jsxFragmentFactory: "Fragment" } },
  inject: ["src/jsx.ts"],
  banner: { js: "/*! president_widget (MIT), with Preact (MIT, (c) 2015-present Jason Miller) */" },
};

if (process.argv.includes("--watch")) {
  await (await esbuild.context({ ...options, logLevel: "info" })).watch();
} else if (process.argv.includes("--check")) {
  const { outputFiles } = await esbuild.build({ ...options, write: false });
  for (const { path, text } of outputFiles) {
    if (readFileSync(path, "utf8") !== text) {
      console.error(`${path} is stale: run "npm run build" in js/ and commit it.`);
      process.exitCode = 1;
    }
  }
} else {
  await esbuild.build({ ...options, logLevel: "info" });
}
