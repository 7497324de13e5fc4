// The entry point of a worker thread.
import { parentPort } from 'node:worker_threads';
import { Channel } from './channel.js';
import { Executor, type Host } from './executor.js';

const executor = new Executor({
  deliver: (delivery) => channel.remote.deliver(delivery),
});
const channel: Channel<Host> = new Channel(parentPort!, executor);
