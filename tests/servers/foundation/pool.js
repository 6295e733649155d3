// Runs the third-party pool foundation-stratum on loopback and prints one line for each thing that it decides.
// Usage: node pool.js ALGORITHM RPC_PORT COOKIE_FILE P2PKH_ADDRESS
'use strict';

const crypto = require('crypto');
const fs = require('fs');
const net = require('net');
const foundation = require('foundation-stratum');
const multiHashing = require('multi-hashing');

const [name, rpcPort, cookieFile, address] = process.argv.slice(2);

// The rows that its table lacks.
const addAlgorithm = (key, multiplier, hash) => {
  foundation.algorithms[key] = { multiplier, diff: foundation.algorithms.scrypt.diff, hash: () => hash };
};
addAlgorithm('sha256', 1, (data) => crypto.createHash('sha256').update(data).digest());
const sha3 = (data) => crypto.createHash('sha3-256').update(data).digest();
addAlgorithm('sha3-twice', 1, (data) => sha3(sha3(data)));
addAlgorithm('sha3-thrice', 1, (data) => sha3(sha3(sha3(data))));
addAlgorithm('blake8', 256, (header) => multiHashing.blake(header));
addAlgorithm('jane4', 65536, (header, time) => multiHashing.scryptjane(header, time, 1367991200, 4, 4));

// By ccminer's name for each. Only scrypt's difficulty varies, and only its blocks mean anything to the node.
const coin = {
  'scrypt': { mining: 'scrypt', coinbase: 'sha256d', initial: 0.001, maximum: 0.002, block: 0.032 },
  'scrypt:2048': { mining: 'scrypt', coinbase: 'sha256d', initial: 0.001, nValue: 2048 },
  'scrypt-jane:4': { mining: 'jane4', coinbase: 'sha256d', initial: 0.01 },
  'keccak': { mining: 'keccak', coinbase: 'sha256', initial: 0.002 },
  'keccakc': { mining: 'keccak', coinbase: 'sha256d', initial: 0.002 },
  'blake': { mining: 'blake', coinbase: 'sha256d', initial: 0.005 },
  'blakecoin': { mining: 'blake8', coinbase: 'sha256', initial: 0.005 },
  'vanilla': { mining: 'blake8', coinbase: 'sha256d', initial: 0.005 },
  'sha3t': { mining: 'sha3-thrice', coinbase: 'sha256d', initial: 0.00001 },
  'sha3d': { mining: 'sha3-twice', coinbase: 'sha3-twice', initial: 0.00001 },
}[name];

// The pool skips its share check for whatever solves a block, which in regtest is every second hash.
function hardenTemplatesAndShowBlocks(daemon) {
  const target = (0xffffn << 224n) * 1000n / BigInt((coin.block ?? 1e9) * 1000);
  const cmd = daemon.cmd.bind(daemon);
  daemon.cmd = (method, params, streaming, callback) => cmd(method, params, streaming, (answer) => {
    for (const { response, error } of [answer].flat()) {
      if (method === 'getblocktemplate' && response) response.target = target.toString(16).padStart(64, '0');
      if (method === 'submitblock') console.log(`block ${error ? JSON.stringify(error) : response ?? 'accepted'}`);
    }
    callback(answer);
  });
}

function startPool(port) {
  const [username, password] = fs.readFileSync(cookieFile, 'utf8').split(':');
  const difficulty = {
    initial: coin.initial, minimum: coin.initial, maximum: coin.maximum ?? coin.initial,
    targetTime: 1, retargetTime: 2, variance: 0.3,
  };
  const pool = foundation.create({
    ports: [{ port, enabled: true, difficulty }],
    banning: { time: 1, invalidPercent: 2, checkThreshold: 500, purgeInterval: 300 },
    settings: { blockRefreshInterval: 250, connectionTimeout: 600, jobRebroadcastTimeout: 6 },
    primary: {
      address,
      recipients: [],
      daemons: [{ host: '127.0.0.1', port: Number(rpcPort), username, password }],
      coin: {
        version: 1, segwit: true, mweb: true, rewards: {}, mainnet: {}, nValue: coin.nValue,
        algorithms: { mining: coin.mining, coinbase: coin.coinbase, block: 'sha256d' },
      },
    },
  }, {}, (ip, localPort, user, aux, pass, reply) => reply({ error: null, authorized: true }), () => {});
  pool.on('started', () => console.log(`port ${port}`));
  pool.on('share', (share, verdict) => console.log(`share ${verdict} ${share.error ?? share.difficulty}`));
  pool.setupPool();
  hardenTemplatesAndShowBlocks(pool.primary.daemon);
}

// The pool has no option for the address to listen on, and would take every interface.
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, ready) {
  return listen.call(this, port, '127.0.0.1', ready);
};

const portFinder = net.createServer().listen(0, () => {
  const { port } = portFinder.address();
  portFinder.close(() => startPool(port));
});
