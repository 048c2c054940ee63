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
const WIDTH = 1500;
// Where Perfetto v47 draws its axis, and how high it makes the axis, a process's heading and a thread.
const AXIS_TOP = 114;
const HEIGHTS = {axis: 57, process_name: 40, thread_name: 24};

/** The slices and thread names of a trace's first core, as the process `pid` with the label for its name. */
function firstCore(label, file, pid) {
  const events = JSON.parse(fs.readFileSync(file, 'utf8')).traceEvents;
  const core = events.find(event => event.name === 'process_name').pid;
  const kept = events.filter(event => event.pid === core && (event.cat === 'instr' || event.name === 'thread_name'));
  const threads = [...new Set(kept.filter(event => event.cat === 'instr').map(event => event.tid))]
    .sort((a, b) => a - b);
  return [
    {ph: 'M', name: 'process_name', pid, args: {name: label}},
    ...kept.filter(event => threads.includes(event.tid))
      .map(event => ({...event, pid, tid: 10 * pid + threads.indexOf(event.tid)})),
  ];
}

function boxOfIcon(name) {
  return [...document.querySelectorAll('i')].find(icon => icon.textContent === name).getBoundingClientRect().toJSON();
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
  await withPage(WIDTH, AXIS_TOP + height + 60, async page => {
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
    const button = await page.evaluate(boxOfIcon, 'unfold_more');
    // Perfetto drops a click while it is still loading.
    for (let tries = 0; tries < 20; ++tries) {
      if (await page.evaluate(() => document.body.innerText.includes('unfold_less'))) break;
      await page.click(button.x + button.width / 2, button.y + button.height / 2);
      await sleep(2000);
    }
    await page.mouse('mouseMoved', 0, 0);
    await sleep(4000);
    // The button marks where the tracks begin, with or without the sidebar.
    const x = Math.max(0, Math.floor((await page.evaluate(boxOfIcon, 'unfold_less')).x) - 4);
    await page.screenshot(picture, {x, y: AXIS_TOP, width: WIDTH - x - 15, height, scale: 1});
  });
} finally {
  server.close();
}
