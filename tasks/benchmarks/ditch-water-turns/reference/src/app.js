import express from 'express';
import { statementOf, transfer } from './accounts.js';
import { book } from './booking.js';
import { answerError, Refusal } from './errors.js';
import * as input from './input.js';
import { addMember } from './members.js';
import { addSeason, setStage } from './seasons.js';
import { joinStandby, runStandbyPass } from './standby.js';
import { createDitch, find, insert } from './store.js';
import { catchUp } from './timeline.js';
import { cancel, close, listTurns, open, swap } from './turns.js';
import { entryView, memberView, seasonView, transferView, turnView } from './views.js';

/**
 * @param {{ now?: () => Date }} [options]
 * @returns {import('express').Express}
 */
export function createApp({ now = () => new Date() } = {}) {
  const ditch = createDitch();
  const app = express();
  app.use(express.json());

  /** @type {(method: string, path: string, status: number, handle: (request: express.Request) => object) => void} */
  const route = (method, path, status, handle) => {
    app[method](path, (request, response) => {
      catchUp(ditch, now().getTime());
      const answer = handle(request);
      if (method !== 'get') runStandbyPass(ditch);
      response.status(status).json(answer);
    });
  };

  route('post', '/members', 201, ({ body }) => memberView(ditch, addMember(ditch, input.readMember(body))));
  route('get', '/members/:id', 200, ({ params }) => memberView(ditch, find(ditch.members, params.id)));
  route('post', '/gates', 201, ({ body }) => insert(ditch.gates, input.readGate(body)));

  route('post', '/seasons', 201, ({ body }) => seasonView(addSeason(ditch, input.readSeason(body))));
  route('put', '/seasons/:id/stage', 200, ({ body, params }) => {
    const stage = input.readStage(body);
    return setStage(ditch, find(ditch.seasons, params.id), stage);
  });
  route('post', '/seasons/:id/transfers', 201, ({ body, params }) => {
    const gift = input.readTransfer(ditch, body);
    return transferView(transfer(ditch, find(ditch.seasons, params.id), gift));
  });
  route('get', '/seasons/:id/statement', 200, ({ params }) => ({
    rows: statementOf(ditch, find(ditch.seasons, params.id)),
  }));

  route('post', '/turns', 201, ({ body }) => turnView(book(ditch, input.readWish(ditch, body))));
  route('get', '/turns', 200, ({ query }) => {
    const { items, total } = listTurns(ditch, input.readTurnQuery(query));
    return { items: items.map(turnView), total };
  });
  route('get', '/turns/:id', 200, ({ params }) => turnView(find(ditch.turns, params.id)));
  for (const [name, act] of Object.entries({ cancel, open, close })) {
    route('post', `/turns/:id/${name}`, 200, ({ params }) => turnView(act(ditch, find(ditch.turns, params.id))));
  }
  route('post', '/swaps', 200, ({ body }) => {
    const [first, second] = input.readSwap(ditch, body);
    swap(ditch, first, second);
    return { first: turnView(first), second: turnView(second) };
  });

  route('post', '/standby', 201, ({ body }) => entryView(joinStandby(ditch, input.readWish(ditch, body))));
  route('get', '/standby/:id', 200, ({ params }) => entryView(find(ditch.entries, params.id)));

  app.use((_request, _response, next) => next(new Refusal('not_found')));
  app.use(answerError);
  return app;
}
