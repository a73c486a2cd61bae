// Shows a tree of files. Only the rows in sight exist as elements, so the tree's size does not matter.

import { empty, html } from "../dom.js";
import { compact, counted } from "../format.js";
import { buildTree, tally, visibleRows } from "./folders.js";

const ROW_HEIGHT = 26;
const SPARE_ROWS = 10;
const INDENT = 14;

export class Tree {
  #element;
  #onPick;
  #root = buildTree([]);
  #rows = [];
  #active = 0;
  #filtered = false;
  // Folders start closed, and open under a filter. These are the ones that the user turned the other way.
  #opened = new Set();
  #closed = new Set();
  #whenEmpty = "Loading…";

  /** `onPick(node, selected)` is called for a file or a folder. */
  constructor(element, onPick) {
    this.#element = element;
    this.#onPick = onPick;
    element.addEventListener("scroll", () => this.#draw());
    element.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#draw()).observe(element);
  }

  show(files, filtered, whenEmpty) {
    this.#root = buildTree(files);
    this.#filtered = filtered;
    this.#whenEmpty = whenEmpty;
    const activePath = this.#rows[this.#active]?.node.path;
    this.update();
    this.#active = Math.max(0, this.#rows.findIndex((row) => row.node.path === activePath));
    this.#draw();
  }

  /** For a new filter. Otherwise `show` keeps the user's place. */
  rewind() {
    this.#closed.clear();
    this.#rows = [];
    this.#element.scrollTop = 0;
  }

  update() {
    tally(this.#root);
    this.#rows = visibleRows(this.#root, (node) => this.#isOpen(node));
    this.#draw();
  }

  #isOpen(node) {
    return this.#filtered ? !this.#closed.has(node.path) : this.#opened.has(node.path);
  }

  #fold(node) {
    const turned = this.#filtered ? this.#closed : this.#opened;
    if (!turned.delete(node.path)) turned.add(node.path);
    this.update();
  }

  #pick(node) {
    this.#onPick(node, checked(node) !== "true");
  }

  #draw() {
    const element = this.#element;
    if (!this.#rows.length) return element.replaceChildren(empty(this.#whenEmpty));
    const first = Math.max(0, Math.floor(element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const rows = this.#rows.slice(first, first + Math.ceil(element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    const style = { height: `${this.#rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` };
    element.replaceChildren(html("div", { style }, rows.map((row, offset) => this.#row(row, first + offset))));
    element.setAttribute("aria-activedescendant", `row-${this.#active}`);
  }

  #row({ node, depth }, index) {
    const click = (event) => {
      this.#active = index;
      if (node.folders && !event.target.matches(".check")) this.#fold(node);
      else this.#pick(node);
    };
    const attributes = {
      id: `row-${index}`,
      role: "treeitem",
      class: index === this.#active ? "active" : undefined,
      title: `${node.path}\n${node.folders ? `${counted(node.count, "file")}, ` : ""}about ${counted(node.tokens, "token")}`,
      "aria-label": node.path,
      "aria-level": depth + 1,
      "aria-checked": checked(node),
      "aria-expanded": node.folders && this.#isOpen(node),
      style: { height: `${ROW_HEIGHT}px`, paddingLeft: `${6 + depth * INDENT}px` },
      click,
    };
    const name = html("span", { class: "name" }, node.path.slice(node.path.lastIndexOf("/") + 1));
    const tokens = html("span", { class: "number" }, compact(node.tokens));
    return html("div", attributes, html("i", { class: "fold" }), html("i", { class: "check" }), name, tokens);
  }

  #onKey(event) {
    const node = this.#rows[this.#active]?.node;
    if (!node) return;
    const step = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity }[event.key];
    if (step) this.#moveTo(Math.max(0, Math.min(this.#rows.length - 1, this.#active + step)));
    else if (event.key === " ") this.#pick(node);
    else if (node.folders && event.key === (this.#isOpen(node) ? "ArrowLeft" : "ArrowRight")) this.#fold(node);
    else return;
    event.preventDefault();
  }

  #moveTo(index) {
    const element = this.#element;
    const top = index * ROW_HEIGHT;
    this.#active = index;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
    this.#draw();
  }
}

function checked(node) {
  if (!node.folders) return String(node.selected);
  return node.chosen === node.count ? "true" : node.chosen ? "mixed" : "false";
}
