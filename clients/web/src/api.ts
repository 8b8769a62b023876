/** The server's own contracts, over Connect. */

import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { ChatService } from "v1/chat_pb";
import { DataType, type Tensor } from "v1/flow_pb";
import { MatchingService } from "v1/matching_pb";
import { StreamService } from "v1/stream_pb";
import { UploadService } from "v1/upload_pb";
import { byId, status } from "./dom";

const RETRY_MILLISECONDS = 1500;

const withToken: Interceptor = (next) => (request) => {
  const token = sessionStorage.getItem("token");
  if (token) request.header.set("authorization", `Bearer ${token}`);
  return next(request);
};
const transport = createConnectTransport({
  baseUrl: new URL(".", location.href).href,
  useBinaryFormat: true,
  interceptors: [withToken],
});

export const chatService = createClient(ChatService, transport);
export const matching = createClient(MatchingService, transport);
export const streams = createClient(StreamService, transport);
export const uploads = createClient(UploadService, transport);

export type Numbers = Float32Array | Float64Array;

export function numbers(tensor: Tensor | undefined): Numbers {
  const bytes = (tensor?.data ?? new Uint8Array()).slice().buffer;
  if (tensor?.dataType === DataType.INT64)
    return Float64Array.from(new BigInt64Array(bytes), Number);
  return tensor?.dataType === DataType.FLOAT64 ? new Float64Array(bytes) : new Float32Array(bytes);
}

export function isLost(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  const { code, cause } = error;
  return code === Code.Unavailable || (code === Code.Unknown && cause instanceof TypeError);
}

export function explain(error: unknown): string {
  const { code, rawMessage } = ConnectError.from(error);
  if (code === Code.Unknown && isLost(error))
    return "The server cannot be reached. Check that it is running, then try again.";
  return `${rawMessage.charAt(0).toUpperCase()}${rawMessage.slice(1)}.`;
}

export function pause(milliseconds = RETRY_MILLISECONDS) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Keeps trying while the server is away, and asks for the token if it is wanted. */
export async function patiently<Result>(
  call: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (let waited = false; ; waited = true) {
    signal?.throwIfAborted();
    try {
      const result = await call();
      if (waited) status("");
      return result;
    } catch (error) {
      if (ConnectError.from(error).code === Code.Unauthenticated) {
        await signIn();
      } else if (isLost(error)) {
        status("The server is not answering. Reconnecting…", { error: true });
        await pause();
      } else throw error;
    }
  }
}

async function signIn() {
  const [dialog, input] = [byId<HTMLDialogElement>("sign-in"), byId<HTMLInputElement>("token")];
  if (sessionStorage.getItem("token")) status("That token was not accepted.", { error: true });
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  sessionStorage.setItem("token", input.value.trim().replace(/[^ -~]/g, "?"));
}
