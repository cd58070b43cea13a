// Keeps the choices of uploads in this browser tab, and hands them to the session that comes next.

const KEY = "foldwise.choices";

export default function ({ data, setStateValue }) {
  const saved = JSON.parse(sessionStorage.getItem(KEY));
  const isTakenIn = !saved || [data.session, data.restored].includes(saved.session);
  if (isTakenIn) sessionStorage.setItem(KEY, JSON.stringify({ session: data.session, tables: data.tables }));
  else setStateValue("saved", saved);
}
