import { DevflowError, messageOf } from "@devflow/core/errors";
import type { Place } from "@devflow/harness/worker";
import { Client, Connection, defaultGrpcRetryOptions, makeGrpcRetryInterceptor } from "@temporalio/client";

export const taskQueueOf = ({ taskQueue = "devflow" }: Place): string => taskQueue;

/** The variables are those of Temporal's own CLI. */
export function accessTo({ address }: Place): { address: string; apiKey?: string; tls: boolean } {
  const { TEMPORAL_API_KEY: apiKey, TEMPORAL_TLS: tls } = process.env;
  return { address, ...(apiKey && { apiKey }), tls: tls ? tls === "true" : Boolean(apiKey) };
}

/** Its calls outlast a restart of the server, unless they have a deadline. */
export async function openClient(place: Place): Promise<Client> {
  const { address, namespace = "default" } = place;
  const interceptors = [makeGrpcRetryInterceptor(defaultGrpcRetryOptions({ maxAttempts: Number.POSITIVE_INFINITY }))];
  try {
    const connection = await Connection.connect({ ...accessTo(place), interceptors });
    await connection.workflowService.describeNamespace({ namespace }).catch(async (error: unknown) => {
      await connection.close();
      throw error;
    });
    return new Client({ connection, namespace });
  } catch (error) {
    throw new DevflowError("no-temporal", `Cannot use Temporal at ${address}: ${messageOf(error)}`, { cause: error });
  }
}
