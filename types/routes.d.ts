// What `api()` takes and gives for each route of the generated description.
import type { paths } from "./api.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Operation<M extends Method, R extends keyof paths> = NonNullable<paths[R][Lowercase<M>]>;
type Json<T> = T extends { content: { "application/json": infer Content } } ? Content : never;
type Part<O, Name extends string> = O extends { parameters: infer P } ? Pick<P, Name & keyof P> : never;
type Body<O> = O extends { requestBody?: infer B }
  ? NonNullable<B> extends { content: { "application/octet-stream": unknown } }
    ? Blob
    : Json<NonNullable<B>>
  : never;

export type Route<M extends Method> = {
  [R in keyof paths]: [Operation<M, R>] extends [never] ? never : R;
}[keyof paths];

export type Sending = { timeoutMs?: number; signal?: AbortSignal; headers?: Record<string, string>; key?: string };

type Options<O> = Part<O, "path" | "query"> & { body?: Body<O> } & Sending;

/** The options may be left out, unless the route has a path to fill. */
export type Arguments<M extends Method, R extends keyof paths> =
  {} extends Options<Operation<M, R>> ? [Options<Operation<M, R>>?] : [Options<Operation<M, R>>];

export type Answer<M extends Method, R extends keyof paths> =
  Operation<M, R> extends { responses: infer All } ? Json<All[keyof All & (200 | 201)]> : never;
