// Photographs the pipes of the first core of each trace in Perfetto's UI, one above the other on one time axis.
// Perfetto shows each label with the trace's number after it.
// usage: node screenshot.mjs WEB_DIST OUT.png LABEL=TRACE...
import {once} from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

import {withPage} from './browser.mjs';

const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm'};
// Where Perfetto v47 draws its tracks, and how high it makes the axis, a process's heading and a thread.
const TRACKS = {x: 230, y: 114, width: 1400};
const HEIGHTS = {axis: 57, process_name: 40, thread_name: 24};

/** The slices and thread names of a trace's first core, as the process `pid` with the label for its name. */
function firstCore(label, file, pid) {
  const events = JSON.parse(fs.readFileSync(file, 'utf8')).traceEvents;
  const core = events.find(event => event.name === 'process_name').pid;
  const kept = events.filter(event => event.pid === core && (event.cat === 'instr' || event.name === 'thread_name'));
  const threads = [...new Set(kept.filter(event => event.cat === 'instr').map(event => event.tid))].sort((a, b) => a - b);
  return [
    {ph: 'M', name: 'process_name', pid, args: {name: label}},
    ...kept.filter(event => threads.includes(event.tid))
      .map(event => ({...event, pid, tid: 10 * pid + threads.indexOf(event.tid)})),
  ];
}

async function serve(root) {
  const server = http.createServer((request, response) => {
    const file = path.join(root, new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html'));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
    return response.writeHead(200, {'content-type': type}).end(fs.readFileSync(file));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

const [webDist, picture, ...inputs] = process.argv.slice(2);
const traceEvents = inputs.flatMap((input, index) => firstCore(...input.split('='), index + 1));
const height = HEIGHTS.axis + traceEvents.reduce((total, event) => total + (HEIGHTS[event.name] ?? 0), 0);
const server = await serve(webDist);
try {
  await withPage(TRACKS.x + TRACKS.width + 15, TRACKS.y + height + 60, async page => {
    await page.open(`http://127.0.0.1:${server.address().port}/`);
    await page.waitFor(() => document.querySelector('input[type=file]') !== null);
    await sleep(2000);
    await page.evaluate(text => {
      const input = document.querySelector('input[type=file]');
      const chosen = new DataTransfer();
      chosen.items.add(new File([text], 'trace.json'));
      input.files = chosen.files;
      input.dispatchEvent(new Event('change'));
      localStorage.setItem('cookieAck', 'true');
    }, JSON.stringify({traceEvents}));
    // The button that expands every process is known by the name of its icon.
    await page.waitFor(() => document.body.innerText.includes('unfold_more'));
    await sleep(2000);
    await page.click(...await page.evaluate(() => {
      const icon = [...document.querySelectorAll('i')].find(node => node.textContent === 'unfold_more');
      const box = icon.getBoundingClientRect();
      return [box.left + box.width / 2, box.top + box.height / 2];
    }));
    await page.mouse('mouseMoved', 0, 0);
    await sleep(4000);
    await page.screenshot(picture, {...TRACKS, height, scale: 1});
  });
} finally {
  server.close();
}
