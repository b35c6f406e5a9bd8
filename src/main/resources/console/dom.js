// Builds elements, and brings the page in line with them. Strings only ever become text nodes.

/** h('a.small', {href}, 'text'). The attributes may be left out; null and false are skipped everywhere. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name === 'key') element.dataset.key = value;
    else if (name === 'class') element.classList.add(value);
    else if (name === 'style') Object.assign(element.style, value);
    else if (name.startsWith('on')) element[name] = value;
    else element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...nodes(content));
  return element;
}

/** Changes only what differs, so that focus, selection and scrolling outlive a refresh. */
export function patch(parent, ...content) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const kind = identity(node);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(node);
  }
  const wanted = nodes(content).map(fresh => {
    const old = spare.get(identity(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  // Remove first: a kept node that had to move would lose its focus.
  for (const left of spare.values()) left.forEach(node => node.remove());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function nodes(content) {
  return content
    .flat(Infinity)
    .filter(item => item != null && item !== false && item !== '')
    .map(item => (item instanceof Node ? item : document.createTextNode(item)));
}

function identity(node) {
  return `${node.nodeName} ${node.dataset?.key ?? ''}`;
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a <details> is open is the reader's choice.
    if (name === 'open' || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The content security policy refuses the attribute, but not the property.
    else if (name === 'style') old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  patch(old, [...fresh.childNodes]);
  return old;
}
