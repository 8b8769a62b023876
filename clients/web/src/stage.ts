/** The canvas and its camera. A scene's coordinates count from the corner of its box. */

import {
  Group,
  LinearSRGBColorSpace,
  type Mesh,
  MOUSE,
  type Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  Raycaster,
  Scene,
  TOUCH,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { PAPER } from "./colours";
import { byId, download } from "./dom";

const MARGIN = new Vector2(130, 170);

export class Stage {
  readonly canvas = byId<HTMLCanvasElement>("picture");
  readonly content = new Group();
  /** Shared by every shader. */
  readonly uniforms = { time: { value: 0 }, screen: { value: new Vector2(1, 1) } };
  camera: OrthographicCamera | PerspectiveCamera = new OrthographicCamera();
  onMove = () => {};
  onSettle = () => {};
  animated = false;
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  private readonly scene = new Scene().add(this.content);
  private controls = new OrbitControls(this.camera, this.canvas);
  private box = new Vector3(1, 1, 0);
  private stale = true;

  constructor() {
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.setClearColor(PAPER);
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    this.canvas.addEventListener("keydown", (event) => this.steer(event));
    const still = matchMedia("(prefers-reduced-motion: reduce)");
    this.renderer.setAnimationLoop((now) => {
      const moving = this.animated && !still.matches;
      if (moving) this.uniforms.time.value = now / 1000;
      if (moving || this.stale) this.render();
    });
  }

  get solid(): boolean {
    return this.camera instanceof PerspectiveCamera;
  }

  /** Frames a box, flat if it has no depth. */
  look(box: Vector3) {
    const [size, solid] = [box.length(), box.z > 0];
    this.box = box;
    this.camera = solid
      ? new PerspectiveCamera(30, 1, size / 100, size * 50)
      : new OrthographicCamera(-1, 1, 1, -1, 0, size * 9);
    if (solid) this.camera.up.set(0, 0, 1);
    this.controls.dispose();
    this.controls = new OrbitControls(this.camera, this.canvas);
    this.controls.target.copy(box).multiplyScalar(0.5);
    if (solid) this.controls.target.z *= 0.9;
    const away = solid ? new Vector3(0.8, -1.66, 0.56) : new Vector3(0, 0, 1);
    this.camera.position.copy(this.controls.target).addScaledVector(away, size);
    if (!solid) {
      Object.assign(this.controls, { enableRotate: false, zoomToCursor: true });
      this.controls.mouseButtons.LEFT = MOUSE.PAN;
      this.controls.touches.ONE = TOUCH.PAN;
    }
    this.controls.addEventListener("change", () => this.moved());
    this.controls.addEventListener("end", () => this.onSettle());
    this.controls.update();
    this.resize();
  }

  get pose(): string {
    const parts = [
      ...this.camera.position.toArray(),
      ...this.controls.target.toArray(),
      this.camera.zoom,
    ];
    return parts.map((part) => Number(part.toPrecision(5))).join("_");
  }

  set pose(text: string) {
    const parts = text.split("_").map(Number);
    if (parts.length !== 7 || !parts.every(Number.isFinite) || parts[6] <= 0) return;
    this.camera.position.fromArray(parts);
    this.controls.target.fromArray(parts, 3);
    this.camera.zoom = parts[6];
    this.controls.update();
    this.resize();
  }

  /** In CSS pixels from the canvas' top left corner. */
  onScreen(point: Vector3): Vector2 {
    const { x, y } = point.clone().project(this.camera);
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.uniforms.screen.value);
  }

  under(event: MouseEvent, object: Object3D) {
    const [ray, screen] = [new Raycaster(), this.uniforms.screen.value];
    ray.setFromCamera(
      new Vector2((2 * event.offsetX) / screen.x - 1, 1 - (2 * event.offsetY) / screen.y),
      this.camera,
    );
    return ray.intersectObject(object).at(0);
  }

  add(...objects: Object3D[]) {
    for (const object of objects) this.content.add(object);
    this.redraw();
  }

  /** Frees what they hold on the GPU too. */
  remove(...objects: (Object3D | undefined)[]) {
    for (const object of objects) {
      object?.removeFromParent().traverse((part) => {
        const { geometry, material } = part as Mesh;
        for (const held of [geometry, material, part.userData.texture]) held?.dispose();
      });
    }
    this.redraw();
  }

  clear() {
    this.remove(...this.content.children);
  }

  redraw() {
    this.stale = true;
  }

  savePicture(name: string, labels: HTMLCanvasElement) {
    this.render(); // The drawing buffer is only readable straight after.
    const { width, height } = this.canvas;
    const sheet = Object.assign(document.createElement("canvas"), { width, height });
    for (const layer of [this.canvas, labels])
      sheet.getContext("2d")?.drawImage(layer, 0, 0, width, height);
    sheet.toBlob((blob) => blob && download(name, blob));
  }

  private render() {
    this.stale = false;
    this.renderer.render(this.scene, this.camera);
  }

  private moved() {
    this.camera.updateMatrixWorld();
    this.redraw();
    this.onMove();
  }

  private resize() {
    const screen = this.uniforms.screen.value.set(
      this.canvas.clientWidth || 1,
      this.canvas.clientHeight || 1,
    );
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(screen.x, screen.y, false);
    if (this.camera instanceof PerspectiveCamera) {
      this.camera.aspect = screen.x / screen.y;
      this.camera.fov = 30 / Math.min(1, this.camera.aspect);
    } else {
      const room = screen.clone().sub(MARGIN).max(screen.clone().divideScalar(2));
      const half = screen
        .clone()
        .multiplyScalar(Math.max(this.box.x / room.x, this.box.y / room.y) / 2);
      Object.assign(this.camera, { left: -half.x, right: half.x, top: half.y, bottom: -half.y });
    }
    this.camera.updateProjectionMatrix();
    this.moved();
  }

  private steer(event: KeyboardEvent) {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step && this.solid && !event.shiftKey) {
      this.controls.rotateLeft(step[0] * 0.1);
      this.controls.rotateUp(step[1] * 0.1);
    } else if (step) this.controls.pan(step[0] * 30, step[1] * 30);
    else if ("+=".includes(event.key)) this.controls.dollyIn(0.85);
    else if (event.key === "-") this.controls.dollyOut(0.85);
    else return;
    event.preventDefault();
    this.onSettle();
  }
}
