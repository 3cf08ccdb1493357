// Preloaded into every Node process of the stand-in: keeps servers on loopback, and tells the host of each.
const { writeFileSync } = process.getBuiltinModule('node:fs');
const { Server } = process.getBuiltinModule('node:net');

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ...rest) {
  const announce = () => this.listening && writeFileSync(`${process.env.STAND_IN_PORTS}/${this.address().port}`, '');
  // Vite first tries its port with a server that it closes at once.
  this.once('listening', () => setImmediate(announce));
  // supertest reads the address at once, which works only if no host is named. So the host is set further down.
  return listen.call(this, port, ...rest);
};
const { _listen2: bind } = Server.prototype;
Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  return bind.call(this, '127.0.0.1', port, 4, ...rest);
};
