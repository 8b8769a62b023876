/** The Live view: a running stream's field, its uncertainty and its sensors. */

import { Code, ConnectError } from "@connectrpc/connect";
import { mean } from "d3-array";
import type { Vector3 } from "three";
import type { Model } from "v1/reconstruction_pb";
import type { StreamInfo, WatchStreamResponse } from "v1/stream_pb";
import { remember, remembered } from "./address";
import { explain, isLost, type Numbers, numbers, patiently, pause, streams } from "./api";
import { MAGMA, range, type Scale, VIRIDIS } from "./colours";
import { amount, button, byId, definitions, offer, status, titled } from "./dom";
import { index } from "./indexing";
import { annotate } from "./labels";
import { Panels } from "./panels";
import type { Stage } from "./stage";

const MOST_MARKERS = 600;
const HEADROOM = 2.5; // So that the uncertainty has somewhere to grow on its scale.
const [names, variables] = [byId<HTMLSelectElement>("stream"), byId<HTMLSelectElement>("variable")];

export class Live {
  private visit = new AbortController();
  private panels?: Panels;
  private info?: StreamInfo;
  private std: Numbers = new Float32Array();
  private scales?: Scale[];
  private sensors: Vector3[] = [];
  private markers = new Map<number, HTMLButtonElement>();
  /** What was last asked for, until the stream confirms it. */
  private asked?: number[];

  constructor(
    private readonly stage: Stage,
    explore: (field: string) => void,
  ) {
    names.onchange = () => this.open(names.value);
    variables.onchange = () => {
      this.scales = undefined;
      remember("variable", variables.value);
    };
    byId("all-on").onclick = () => this.switchOff([]);
    byId("half-off").onclick = () => {
      const on = this.sensors.map((_, row) => row).filter((row) => !this.off.includes(row));
      this.switchOff([...this.off, ...on.filter((_, n) => n % 2)]);
    };
    byId("send-frame").onclick = async () => {
      const made = await index({
        name: `${names.value.slice(0, 58)}-frame`,
        source: { case: "stream", value: names.value },
      });
      if (made) explore(made);
    };
  }

  async open(name = remembered("stream")[0]) {
    this.leave();
    const { signal } = this.visit;
    Object.assign(this.stage, { animated: false, onMove: () => this.moved(), onSettle: () => {} });
    status("Loading…");
    while (!signal.aborted) {
      try {
        const listed = (await patiently(() => streams.listStreams({}, { signal }), signal)).streams;
        const chosen = offer(
          names,
          listed.map((each) => each.name),
          name,
        );
        byId("send-frame").disabled = !chosen;
        if (chosen) await this.watch(chosen, signal);
        else
          status(
            "No stream is running. Start one with “eddyline stream … --server HOST:PORT --name NAME”.",
          );
      } catch (error) {
        const passing = isLost(error) || ConnectError.from(error).code === Code.NotFound;
        if (!signal.aborted)
          status(passing ? "The stream was lost. Reconnecting…" : explain(error), { error: true });
      }
      await pause();
    }
  }

  leave() {
    this.visit.abort();
    this.visit = new AbortController();
    [this.panels, this.scales, this.asked] = [undefined, undefined, undefined];
    byId("figures").replaceChildren();
    this.mark([]);
    this.stage.clear();
    annotate(this.stage);
  }

  private async watch(name: string, signal: AbortSignal) {
    remember("stream", name);
    status("Waiting for a frame…");
    for await (const reply of streams.watchStream({ name }, { signal })) {
      if (signal.aborted) return;
      this.show(reply);
    }
  }

  private show({ info, at, frame, field }: WatchStreamResponse) {
    if (!info || !field || !frame) return;
    const model = info.model as Model;
    this.info = info;
    if (this.asked?.join() === info.switchedOff.join()) this.asked = undefined;
    if (field.std) this.std = numbers(field.std);
    if (at) {
      [this.panels, this.scales] = [new Panels(this.stage, numbers(at), model), undefined];
      offer(
        variables,
        model.variables.map(({ name }) => name),
        remembered("variable")[0],
      );
      status("");
    }
    const [column, { name, unit }] = [
      variables.selectedIndex,
      model.variables[variables.selectedIndex],
    ];
    const [values, std] = [numbers(field.values), this.std].map((all) =>
      all.filter((_, i) => i % model.variables.length === column),
    );
    if (!this.scales) {
      const [low, high] = range(values);
      const doubt = {
        title: titled(`standard deviation of ${name}`, unit),
        low: 0,
        high: HEADROOM * range(std)[1],
        map: MAGMA,
      };
      this.scales = [{ title: titled(name, unit), low, high, map: VIRIDIS }, doubt];
    }
    this.panels?.paint([values, std], this.scales);
    this.sensors = this.panels?.located(numbers(frame.sensors)) ?? [];
    const suspects = field.findings?.suspects ?? [];
    this.mark(suspects, frame.ids);
    for (const id of ["half-off", "all-on", "switch-help"]) byId(id).hidden = !info.switchable;
    byId("figures").replaceChildren(
      ...definitions([
        ["Model", `${model.name}@${model.version}`],
        ["Frame", String(field.sequence)],
        ["Frame rate", `${info.rate.toFixed(1)} a second`],
        ["Delay", amount(1000 * info.delay, "ms")],
        ["Sensors on", `${info.sensors - info.switchedOff.length} of ${info.sensors}`],
        ["Suspect", String(suspects.length)],
        ["Mean uncertainty", amount(mean(std) ?? Number.NaN, unit)],
      ]),
    );
  }

  private get off(): number[] {
    return this.asked ?? this.info?.switchedOff ?? [];
  }

  private mark(suspects: number[], ids: string[] = []) {
    const all = this.panels ? this.sensors.map((_, row) => row) : [];
    const rows =
      all.length > MOST_MARKERS ? [...suspects, ...this.off].slice(0, MOST_MARKERS) : all;
    if (rows.join() !== [...this.markers.keys()].join()) {
      const toggle = (row: number) =>
        this.switchOff(
          this.off.includes(row) ? this.off.filter((each) => each !== row) : [...this.off, row],
        );
      this.markers = new Map(rows.map((row) => [row, button("", () => toggle(row))]));
      byId("sensors").replaceChildren(...this.markers.values());
    }
    for (const [row, marker] of this.markers) {
      const state = this.off.includes(row) ? "off" : suspects.includes(row) ? "suspect" : "working";
      const title = `Sensor ${ids[row] ?? row}: ${state}`;
      Object.assign(marker, {
        className: `sensor ${state}`,
        title,
        ariaLabel: title,
        disabled: !this.info?.switchable,
      });
    }
    this.place();
  }

  private place() {
    for (const [row, marker] of this.markers) {
      const { x, y } = this.stage.onScreen(
        this.sensors[row].clone().add(this.panels?.corner(0) ?? this.sensors[row]),
      );
      Object.assign(marker.style, { left: `${x}px`, top: `${y}px` });
    }
  }

  private moved() {
    this.panels?.annotate();
    this.place();
  }

  private async switchOff(rows: number[]) {
    this.asked = rows.toSorted((a, b) => a - b);
    try {
      await streams.switchSensors({ name: names.value, off: rows });
      status("");
    } catch (error) {
      this.asked = undefined;
      status(explain(error), { error: true });
    }
  }
}
