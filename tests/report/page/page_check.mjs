// Uses report.html with the mouse, and prints as JSON what the page showed. html_test.cpp writes the pages and judges.
// usage: node page_check.mjs SHORT.html LONG.html INVALID.html
import {pathToFileURL} from 'node:url';

import {withPage} from '../../../tools/perfetto/browser.mjs';
import {CTRL} from './reader.mjs';

const [short, long, invalid] = process.argv.slice(2).map(file => pathToFileURL(file).href);

/** The middle of the first run of VECTOR's colour, found in the picture and not in the page's own bookkeeping. */
function findVectorSlice() {
  const canvas = document.querySelector('canvas');
  const {data, width} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const first = new Uint32Array(data.buffer).indexOf(0xff5c9d2a);
  const box = canvas.getBoundingClientRect();
  return [box.left + first % width + 20, box.top + Math.floor(first / width) + 8];
}

function paintedAtEnd() {
  const canvas = document.querySelector('canvas');
  const {data} = canvas.getContext('2d').getImageData(canvas.width - 30, 0, 1, canvas.height);
  return data.some((green, index) => index % 4 === 1 && green > data[index - 1] + 50 && green > data[index + 1] + 30);
}

await withPage(1300, 1400, async page => {
  const textOf = selector => page.evaluate(wanted => document.querySelector(wanted).textContent, selector);
  const press = selector => page.evaluate(wanted => document.querySelector(wanted).click(), selector);
  const view = key => page.evaluate(wanted => Number(document.querySelector('canvas').dataset[wanted]), key);
  const selectedLine = () => page.evaluate(() => document.querySelector('.selected').dataset.line);

  await page.open(short);
  const seen = {
    sections: await page.evaluate(() => [...document.querySelectorAll('section')].map(node => node.id)),
    title: await textOf('h1'),
    verdict: await textOf('#verdict'),
    lineAtFirst: await selectedLine(),
    spans: [await view('span')],
  };
  const [x, y] = await page.evaluate(findVectorSlice);
  await page.click(x, y);
  seen.lineClicked = await selectedLine();
  seen.slice = await textOf('#slice');
  seen.injected = await page.evaluate(() => 'injected' in window || document.querySelector('img') !== null);

  await page.mouse('mouseWheel', x, y, {deltaX: 0, deltaY: -100, modifiers: CTRL});
  await page.waitFor(span => Number(document.querySelector('canvas').dataset.span) !== span, seen.spans[0]);
  seen.spans.push(await view('span'));
  await press('#zoom-in');
  seen.spans.push(await view('span'));
  seen.startBeforeDrag = await view('start');
  await page.mouse('mousePressed', x + 200, y, {button: 'left', clickCount: 1});
  await page.mouse('mouseMoved', x, y, {button: 'left', buttons: 1});
  await page.mouse('mouseReleased', x, y, {button: 'left', clickCount: 1});
  seen.startAfterDrag = await view('start');

  await page.open(long);
  await press('#zoom-all');
  seen.longSpan = await view('span');
  seen.longPaintedAtEnd = await page.evaluate(paintedAtEnd);

  await page.open(invalid);
  seen.invalid = await textOf('#verdict');
  console.log(JSON.stringify({...seen, errors: page.errors, requests: page.requests}));
});
