// Runs SQL on a trace with Perfetto's WebAssembly trace processor, and prints a JSON line of rows for each query.
// usage: node query.mjs WEB_DIST TRACE SQL...
// WEB_DIST holds Perfetto's UI in a folder v47*. The worker interface used here is private to that version.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

// Field and method numbers of Perfetto's trace_processor.proto.
const STREAM_MESSAGE = 1;
const RPC = {sequence: 1, request: 2, appendData: 101, queryArguments: 103, appendResult: 201, queryResult: 203};
const METHOD = {append: 1, finish: 2, query: 3};
const RESULT = {columnNames: 1, error: 2, batch: 3};
const BATCH = {kinds: 1, integers: 2, reals: 3, texts: 5};
const CELL = {integer: 2, real: 3, text: 4};

function varint(number) {
  const bytes = [];
  for (; number > 127; number = Math.floor(number / 128)) bytes.push(number % 128 + 128);
  return Buffer.from([...bytes, number]);
}
const integerField = (id, number) => Buffer.concat([varint(id * 8), varint(number)]);
const bytesField = (id, bytes) => Buffer.concat([varint(id * 8 + 2), varint(bytes.length), bytes]);

function readVarint(buffer, cursor) {
  let value = 0n;
  for (let shift = 0n; ; shift += 7n) {
    const byte = buffer[cursor.at++];
    value |= BigInt(byte & 127) << shift;
    if (byte < 128) return Number(BigInt.asIntN(64, value));
  }
}

function packedVarints(buffer) {
  const values = [];
  for (const cursor = {at: 0}; cursor.at < buffer.length;) values.push(readVarint(buffer, cursor));
  return values;
}

/** Every value of one field of a protobuf message. */
function fields(buffer, wanted) {
  const values = [];
  for (const cursor = {at: 0}; cursor.at < buffer.length;) {
    const key = readVarint(buffer, cursor);
    const wireType = key & 7;
    let value;
    if (wireType === 0) {
      value = readVarint(buffer, cursor);
    } else {
      const length = wireType === 2 ? readVarint(buffer, cursor) : wireType === 1 ? 8 : 4;
      value = buffer.subarray(cursor.at, cursor.at += length);
    }
    if (key >> 3 === wanted) values.push(value);
  }
  return values;
}

/** Returns a function that calls a method of the engine and gives its results, or throws its error. */
async function startEngine(folder) {
  // The bundle expects a browser's worker, so it gets the few globals that it touches, and must not see Node's.
  Object.assign(globalThis, {
    self: globalThis,
    location: {href: 'file:///engine_bundle.js'},
    importScripts() {},
    XMLHttpRequest: class {
      open(_, url) { this.file = path.join(folder, path.basename(url)); }
      send() { this.response = fs.readFileSync(this.file); }
    },
  });
  const nodeProcess = process;
  globalThis.process = undefined;
  vm.runInThisContext(fs.readFileSync(path.join(folder, 'engine_bundle.js'), 'utf8'));
  globalThis.process = nodeProcess;
  // It allocates its request buffer in a promise's callback.
  await new Promise(setImmediate);

  const replies = [];
  const port = {postMessage: data => replies.push(Buffer.from(data))};
  globalThis.onmessage({data: port});
  let sequence = 0;
  return (method, argumentField = Buffer.alloc(0), resultField = 0) => {
    const request = [integerField(RPC.sequence, sequence++), integerField(RPC.request, method), argumentField];
    port.onmessage({data: bytesField(STREAM_MESSAGE, Buffer.concat(request))});
    const results = fields(Buffer.concat(replies.splice(0)), STREAM_MESSAGE)
      .flatMap(reply => fields(reply, resultField));
    const error = results.flatMap(result => fields(result, RESULT.error)).find(text => text.length > 0);
    if (error) throw new Error(String(error));
    return results;
  };
}

function cellsOf(batch) {
  const reals = Buffer.concat(fields(batch, BATCH.reals));
  const values = {
    [CELL.integer]: fields(batch, BATCH.integers).flatMap(packedVarints).values(),
    [CELL.real]: Array.from({length: reals.length / 8}, (_, index) => reals.readDoubleLE(8 * index)).values(),
    [CELL.text]: String(Buffer.concat(fields(batch, BATCH.texts))).split('\0').values(),
  };
  return fields(batch, BATCH.kinds).flatMap(packedVarints).map(kind => values[kind]?.next().value ?? null);
}

const [webDist, trace, ...queries] = process.argv.slice(2);
const call = await startEngine(path.join(webDist, fs.readdirSync(webDist).find(name => name.startsWith('v47'))));
for await (const chunk of fs.createReadStream(trace, {highWaterMark: 16 << 20})) {
  call(METHOD.append, bytesField(RPC.appendData, chunk), RPC.appendResult);
}
call(METHOD.finish);

for (const sql of queries) {
  const results = call(METHOD.query, bytesField(RPC.queryArguments, bytesField(1, Buffer.from(sql))), RPC.queryResult);
  const width = fields(results[0], RESULT.columnNames).length;
  const cells = results.flatMap(result => fields(result, RESULT.batch)).flatMap(cellsOf);
  const rows = Array.from({length: cells.length / width}, (_, row) => cells.slice(row * width, (row + 1) * width));
  console.log(JSON.stringify(rows));
}
