// A reader of report.html and sweep.svg, who has a mouse and a keyboard and sees the picture.
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';

const KEY_CODES = {Tab: 9, Enter: 13, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40};
export const [ALT, CTRL, SHIFT] = [1, 2, 8];

export class Reader {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  read(file) { return fs.readFileSync(path.join(this.folder, file), 'utf8'); }
  summary(run) { return JSON.parse(this.read(`${run}/summary.json`)); }

  async open(file, {width = 1300, height = 900, scheme = 'light'} = {}) {
    const {page} = this;
    await page.send('Page.navigate', {url: 'about:blank'});
    await page.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
    await this.useScheme(scheme);
    await page.open(pathToFileURL(path.join(this.folder, file)).href);
  }

  async useScheme(value) {
    await this.page.send('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value}]});
  }

  /** Waits until the browser has handled what came before, and has drawn the result. */
  settle() {
    return this.page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  texts(selector) {
    return this.page.evaluate(wanted => [...document.querySelectorAll(wanted)]
      .map(node => node.innerText ?? node.textContent), selector);
  }

  async text(selector) { return (await this.texts(selector)).join('\n'); }

  /** Scrolls to it, and gives its middle. */
  reach(selector) {
    return this.page.evaluate(wanted => {
      const node = document.querySelector(wanted);
      node.scrollIntoView({block: 'center'});
      const {x, y, width, height} = node.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector);
  }

  async click(selector) { await this.page.click(...await this.reach(selector)); }

  async press(key, modifiers = 0) {
    const event = {key, modifiers, windowsVirtualKeyCode: KEY_CODES[key]};
    const text = key === 'Enter' ? '\r' : undefined;
    await this.page.send('Input.dispatchKeyEvent', {...event, type: 'keyDown', text});
    await this.page.send('Input.dispatchKeyEvent', {...event, type: 'keyUp'});
  }

  hasFocus(selector) { return this.page.evaluate(wanted => document.activeElement.matches(wanted), selector); }

  async tabTo(selector) {
    for (let presses = 0; !await this.hasFocus(selector); ++presses) {
      if (presses > 100) throw new Error(`Tab never reaches ${selector}`);
      await this.press('Tab');
    }
  }

  chooseCore(name) {
    return this.page.evaluate(wanted => {
      const chooser = document.querySelector('#timeline select');
      chooser.value = wanted;
      chooser.dispatchEvent(new Event('change'));
    }, name);
  }

  view() { return this.page.evaluate(() => ({...document.querySelector('canvas').dataset})); }

  async back() {
    const {currentIndex, entries} = await this.page.send('Page.getNavigationHistory');
    await this.page.send('Page.navigateToHistoryEntry', {entryId: entries[currentIndex - 1].id});
    await this.page.waitFor(() => document.readyState === 'complete');
    await this.settle();
  }

  /** The box around the timeline's pixels that have the colour of a CSS variable, and how many they are. */
  painted(variable) {
    return this.page.evaluate(name => {
      const canvas = document.querySelector('canvas');
      const wanted = getComputedStyle(canvas).getPropertyValue(name).match(/\w\w/g).map(part => parseInt(part, 16));
      const {data, width} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const found = {count: 0, left: width, right: 0, width};
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] < 128 || wanted.some((value, part) => Math.abs(data[i + part] - value) > 3)) continue;
        found.count += 1;
        found.left = Math.min(found.left, i / 4 % width);
        found.right = Math.max(found.right, i / 4 % width);
      }
      return found;
    }, variable);
  }
}
