/** The conversation panel. */

import type { ChatResponse } from "v1/chat_pb";
import { chatService, explain } from "./api";
import { byId, element } from "./dom";

const messages = byId("messages");

export function say(className: string, text: string): HTMLElement {
  const line = element("p", className, text);
  messages.append(line);
  messages.scrollTop = messages.scrollHeight;
  return line;
}

export class Chat {
  private history: { question: string; answer: string }[] = [];
  private writing?: AbortController;

  constructor() {
    byId("stop").onclick = () => this.writing?.abort();
  }

  reset() {
    this.writing?.abort();
    this.history = [];
    messages.replaceChildren();
  }

  async ask(
    request: { question: string; field: string; segments: number[]; tags: string[] },
    onPiece: (piece: ChatResponse) => void,
  ) {
    this.writing?.abort();
    const writing = new AbortController();
    this.writing = writing;
    say("asked", request.question);
    const reply = say("note", "Thinking… The first answer waits for the language model to load.");
    let [answer, grounds] = ["", [] as string[]];
    byId("stop").hidden = false;
    try {
      for await (const piece of chatService.chat(
        { ...request, history: this.history },
        { signal: writing.signal },
      )) {
        answer += piece.text;
        grounds = [...grounds, ...piece.facts, ...Object.values(piece.notes)];
        Object.assign(reply, { className: "answer", textContent: answer });
        messages.scrollTop = messages.scrollHeight;
        onPiece(piece);
      }
      this.history.push({ question: request.question, answer });
      const given = grounds.map((text) => element("p", "", text));
      if (given.length)
        reply.after(
          element("details", "", element("summary", "", "What the model was told"), ...given),
        );
    } catch (error) {
      if (!answer) reply.remove();
      if (!writing.signal.aborted)
        say("problem", `${answer ? "The reply was cut off. " : ""}${explain(error)}`);
    }
    messages.scrollTop = messages.scrollHeight;
    if (this.writing === writing) byId("stop").hidden = true;
  }
}
