// Drives headless Chromium through its DevTools pipe, with no package beyond Node itself.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

const PATIENCE_MS = 90000;

class Page {
  /** Uncaught exceptions, and the address of every request. */
  errors = [];
  requests = [];
  #replies = new Map();
  #nextId = 1;
  #session;
  #input;

  constructor(browser) {
    this.#input = browser.stdio[3];
    let pending = '';
    browser.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (pending + text).split('\0');
      pending = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    browser.on('exit', () => this.#replies.forEach(({reject}) => reject(new Error('Chromium has ended'))));
  }

  #receive({id, method, params, result, error}) {
    if (method === 'Runtime.exceptionThrown') this.errors.push(params.exceptionDetails.exception?.description);
    if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    if (error) this.#replies.get(id)?.reject(new Error(error.message));
    else this.#replies.get(id)?.resolve(result);
    this.#replies.delete(id);
  }

  send(method, params = {}) {
    const id = this.#nextId++;
    this.#input.write(`${JSON.stringify({id, method, params, sessionId: this.#session})}\0`);
    return new Promise((resolve, reject) => this.#replies.set(id, {resolve, reject}));
  }

  async attach(width, height) {
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
    this.#session = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    await this.send('Runtime.enable');
    await this.send('Network.enable');
    await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
  }

  async open(url) {
    await this.send('Page.navigate', {url});
    await this.waitFor(() => location.href !== 'about:blank' && document.readyState === 'complete');
  }

  /** Calls the function in the page. The arguments and the result travel as JSON. */
  async evaluate(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const reply = await this.send('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true});
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value;
  }

  async waitFor(condition, ...values) {
    for (const deadline = Date.now() + PATIENCE_MS; !await this.evaluate(condition, ...values); await sleep(100)) {
      if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition}`);
    }
  }

  mouse(type, x, y, more = {}) { return this.send('Input.dispatchMouseEvent', {type, x, y, ...more}); }

  async click(x, y) {
    for (const type of ['mousePressed', 'mouseReleased']) await this.mouse(type, x, y, {button: 'left', clickCount: 1});
  }

  async screenshot(file, clip) {
    fs.writeFileSync(file, (await this.send('Page.captureScreenshot', {clip})).data, 'base64');
  }
}

/** Runs `use(page)` in a browser that can reach no host but 127.0.0.1. */
export async function withPage(width, height, use) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'ascsim-browser-'));
  const browser = spawn('chromium', [
    '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--disable-gpu', '--disable-quic',
    '--disable-background-networking', '--disable-component-update', '--disable-dev-shm-usage', '--hide-scrollbars',
    '--no-first-run', '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Chromium does not start as root with its sandbox.
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
  const ended = once(browser, 'exit');
  try {
    const page = new Page(browser);
    await page.attach(width, height);
    return await use(page);
  } finally {
    browser.kill();
    await ended;
    // Its helper processes may still be writing there. Unlike rmSync, rm lists the folder again when it retries.
    await fs.promises.rm(profile, {recursive: true, force: true, maxRetries: 10});
  }
}
