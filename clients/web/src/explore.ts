/** The Explore view: which field is shown, what is highlighted, and what is selected. */

import type { SearchResponse, Segment } from "v1/matching_pb";
import { remember, remembered } from "./address";
import { explain, matching, patiently, pause } from "./api";
import { Chat, say } from "./chat";
import { HIGHLIGHTS } from "./colours";
import { asCsv, facts } from "./details";
import { button, byId, download, element, offer, status } from "./dom";
import { FieldView, type Highlight } from "./field";
import { annotate } from "./labels";
import type { Stage } from "./stage";

const QUESTION =
  /\?\s*$|^(why|what|how|where|when|which|who|is|are|does|do|can|explain|describe|tell|compare)\b/i;
const STREAMLETS = 9000;
const FEWEST_TO_SUGGEST = 20;
const [fields, overlays] = [byId<HTMLSelectElement>("field"), byId<HTMLSelectElement>("overlay")];

export class Explore {
  names: string[] = [];
  private readonly chat = new Chat();
  private view?: FieldView;
  private highlights: Highlight[] = [];
  /** Each tag's query, by its name. */
  private tags = new Map<string, string>();
  private colours = new Map<string, string>();
  private dealt = 0;
  private selected?: Segment;
  private visit = new AbortController();

  constructor(private readonly stage: Stage) {
    fields.onchange = () => this.open(fields.value);
    overlays.onchange = () => this.attempt(() => this.showOverlay(overlays.value));
    byId("export-hits").onclick = () =>
      this.view && download(`${fields.value}-hits.csv`, asCsv(this.highlights, this.view.field));
    byId("prompt").onsubmit = (event) => {
      event.preventDefault();
      const input = byId<HTMLInputElement>("text");
      const text = input.value.trim();
      input.value = "";
      if (QUESTION.test(text)) this.ask(text);
      else if (text) this.find(text);
    };
    let pressed = { x: 0, y: 0 };
    stage.canvas.addEventListener("pointerdown", ({ x, y }) => {
      pressed = { x, y };
    });
    stage.canvas.addEventListener(
      "click",
      (event) => Math.hypot(event.x - pressed.x, event.y - pressed.y) < 5 && this.pick(event),
    );
    stage.canvas.addEventListener("pointermove", (event) => {
      byId("cursor").textContent = this.view?.valueUnder(event) ?? "";
    });
  }

  /** With no name, as the URL says. */
  async open(name?: string) {
    this.leave();
    const { signal } = this.visit;
    if (name) for (const key of ["q", "overlay", "camera"]) remember(key);
    await this.attempt(async () => {
      status("Loading…");
      while (!(await this.list(name ?? remembered("field")[0], signal))) {
        status(
          "No field is indexed yet. Drop a file here, or run “eddyline index FILE --name NAME”.",
        );
        await pause(3000);
      }
      await this.show(signal);
    });
  }

  leave() {
    this.visit.abort();
    this.visit = new AbortController();
    [this.view, this.selected, this.highlights] = [undefined, undefined, []];
    this.colours.clear();
    this.chat.reset();
    this.stage.clear();
    annotate(this.stage);
  }

  private async list(wanted: string, signal: AbortSignal): Promise<string> {
    const listed = await patiently(() => matching.listFields({}, { signal }), signal);
    this.names = listed.fields.map(({ name }) => name);
    const first = wanted ?? "demo-tornado";
    if (wanted && !this.names.includes(wanted))
      say("problem", `There is no field named ${wanted} on this server.`);
    return offer(fields, this.names, first);
  }

  private async show(signal: AbortSignal) {
    const count = Number(remembered("streamlets")[0]) || STREAMLETS;
    const scene = await patiently(
      () => matching.getScene({ field: fields.value, lines: Math.min(count, 20_000) }, { signal }),
      signal,
    );
    const view = new FieldView(this.stage, scene, Math.min(count, 200_000));
    this.view = view;
    remember("field", fields.value);
    Object.assign(this.stage, {
      animated: true,
      onMove: () => view.annotate(),
      onSettle: () => remember("camera", this.stage.pose),
    });
    this.stage.pose = remembered("camera")[0] ?? "";
    const overlay = offer(
      overlays,
      ["none", "speed", ...scene.sliced.filter((name) => name !== "speed")],
      remembered("overlay")[0] ?? (this.stage.solid ? "none" : "speed"),
    );
    view.setOverlay(overlay, overlay === "speed" ? scene : undefined);
    const common = Object.entries(view.field.families).filter(
      ([, held]) => held >= FEWEST_TO_SUGGEST,
    );
    this.tags = new Map(common.map(([family]): [string, string] => [family, family]).sort());
    say(
      "note",
      "Describe a pattern, such as “tight spiral” or “fast straight flow”, or click a tag. Click a line to ask about it.",
    );
    const queries = remembered("q");
    this.refresh();
    status("");
    if (!["none", "speed"].includes(overlay)) await this.showOverlay(overlay);
    for (const query of queries) await this.find(query);
  }

  private async showOverlay(name: string) {
    const { signal } = this.visit;
    const request = { field: this.pinned, variable: name === "speed" ? "" : name };
    const scene =
      name === "none"
        ? undefined
        : await patiently(() => matching.getScene(request, { signal }), signal);
    if (name !== overlays.value) return;
    this.view?.setOverlay(name, scene);
    remember("overlay", name);
  }

  private get pinned(): string {
    return this.view ? `${this.view.field.name}@${this.view.field.version}` : "";
  }

  private find(query: string) {
    const { signal } = this.visit;
    const example = /^like segment (\d+)$/.exec(query);
    const wanted = example
      ? { like: { case: "likeSegment" as const, value: Number(example[1]) } }
      : { text: query };
    if (!this.view) return say("problem", "Open a field first.");
    const waiting = say("note", `Looking for “${query}”…`);
    return this.attempt(async () =>
      this.accept(
        query,
        await patiently(
          () => matching.search({ field: this.pinned, ...wanted }, { signal }),
          signal,
        ),
      ),
    ).finally(() => waiting.remove());
  }

  private accept(query: string, { hits, understood, unused, message }: SearchResponse) {
    const ignored = unused.length && understood.length ? ` Not used: ${unused.join("; ")}.` : "";
    say(
      "note",
      `“${query}”: ${message || `${hits.length} found (${understood.join("; ")}).`}${ignored}`,
    );
    if (!hits.length) return;
    this.highlights = [
      ...this.highlights.filter((each) => each.query !== query),
      { query, colour: this.colour(query), hits },
    ];
    this.refresh();
  }

  private ask(question: string) {
    const request = {
      question,
      field: this.pinned,
      segments: this.selected ? [this.selected.id] : [],
      tags: [...this.tags.keys()],
    };
    this.chat.ask(request, ({ search, tags }) => {
      if (search) this.accept(question, search);
      for (const { name, query } of tags) this.tags.set(name, query);
      if (tags.length) this.refresh();
    });
  }

  private pick(event: MouseEvent) {
    const [id, { signal }] = [this.view?.pick(event), this.visit];
    if (id === undefined) this.select(undefined);
    else
      this.attempt(async () =>
        this.select(
          (await matching.getSegments({ field: this.pinned, ids: [id] }, { signal })).segments[0],
        ),
      );
  }

  private select(segment?: Segment) {
    this.selected = segment;
    this.refresh();
  }

  /** A query keeps its colour unless a highlight has taken it. */
  private colour(query: string, isTag = false): string {
    const taken = this.highlights
      .filter((each) => each.query !== query)
      .map(({ colour }) => colour);
    const free = HIGHLIGHTS.filter((colour) => !taken.includes(colour));
    const kept = free.find((each) => each === this.colours.get(query));
    const colour = kept ?? free[isTag ? this.dealt++ % free.length : 0] ?? HIGHLIGHTS[0];
    this.colours.set(query, colour);
    return colour;
  }

  private refresh() {
    if (!this.view) return;
    const { highlights, selected } = this;
    const focused = document.activeElement?.closest("aside")
      ? document.activeElement.textContent
      : undefined;
    this.view.highlight(highlights, selected);
    remember("q", ...highlights.map(({ query }) => query));
    byId("export-hits").disabled = !highlights.length;
    const chip = (colour: string, on: boolean, ...buttons: HTMLElement[]) => {
      const made = element("span", on ? "chip on" : "chip", ...buttons);
      made.style.setProperty("--colour", colour);
      return made;
    };
    byId("highlights").replaceChildren(
      ...highlights.map(({ query, colour, hits }) => {
        const next = () =>
          this.select(hits[(hits.findIndex(({ id }) => id === selected?.id) + 1) % hits.length]);
        const remove = () => {
          this.highlights = highlights.filter((each) => each.query !== query);
          this.refresh();
        };
        return chip(
          colour,
          true,
          button(query, next, `Select the next hit of ${query}`),
          button("×", remove, `Remove ${query}`),
        );
      }),
    );
    const off = [...this.tags].filter(
      ([, query]) => !highlights.some((each) => each.query === query),
    );
    byId("tags").replaceChildren(
      ...off.map(([name, query]) =>
        chip(
          this.colour(query, true),
          false,
          button(name, () => this.find(query)),
        ),
      ),
    );
    byId("details").hidden = !selected;
    if (selected)
      byId("details").replaceChildren(...facts(selected, this.view.field), this.actions(selected));
    // The button that had the keyboard may just have been replaced.
    if (focused)
      (
        [...document.querySelectorAll<HTMLElement>("aside button")].find(
          (each) => each.textContent === focused,
        ) ?? byId("text")
      ).focus();
  }

  private actions({ id }: Segment): HTMLElement {
    return element(
      "div",
      "chips",
      button("What is this?", () => this.ask("What is this?")),
      button("Why?", () => this.ask("Why does this form?")),
      button("More like it", () => this.find(`like segment ${id}`)),
      button("×", () => this.select(undefined), "Deselect"),
    );
  }

  private async attempt(work: () => Promise<void>) {
    const { signal } = this.visit;
    try {
      await work();
    } catch (error) {
      if (signal.aborted) return;
      if (this.view) say("problem", explain(error));
      else status(`${explain(error)} Pick another field, or reload.`, { error: true });
    }
  }
}
