import { EventEmitter } from '../events.ts';
import { ClientRequest } from './client.ts';
import { IncomingMessage, OutgoingMessage, validateHeaderName, validateHeaderValue } from './messages.ts';
import { Server, ServerResponse } from './server.ts';
import STATUS_CODES from './status-codes.json';

const METHODS =
  `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE
  NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK
  UNLOCK UNSUBSCRIBE`.split(/\s+/);

class Agent extends EventEmitter {
  destroy(): void {
    // Connections are not pooled, so none is left to close.
  }
}

export const http = {
  METHODS,
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  globalAgent: new Agent(),
  maxHeaderSize: 16_384,
  validateHeaderName,
  validateHeaderValue,
  createServer: (...args: unknown[]) => new Server(...args),
  request: (...args: unknown[]) => new ClientRequest(...args),
  get: (...args: unknown[]) => new ClientRequest(...args).end(),
};
