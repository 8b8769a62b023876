// Builds the page into the Python package, or into the folder given.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../../services/eddyline/serving/page";
const entryPoints = { app: "src/main.ts", style: "src/style.css" };
const options = { bundle: true, minify: true, format: "esm", metafile: true };
const { metafile } = await build({ entryPoints, outdir, legalComments: "none", ...options });
await copyFile("src/index.html", `${outdir}/index.html`);
await copyFile("node_modules/world-atlas/land-50m.json", `${outdir}/land.json`);

const bundled = Object.keys(metafile.inputs).map(
  (path) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(path)?.[1],
);
const notices = ["The coastlines are Natural Earth's, in the public domain."];
for (const name of [...new Set(bundled.filter(Boolean)), "world-atlas"].sort()) {
  const { license } = JSON.parse(await readFile(`node_modules/${name}/package.json`, "utf8"));
  notices.push(
    `${name}: ${license}`,
    await readFile(`node_modules/${name}/LICENSE`, "utf8").catch(() => ""),
  );
}
await writeFile(`${outdir}/licences.txt`, notices.join("\n\n"));
