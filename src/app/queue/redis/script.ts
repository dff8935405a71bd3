/**
 * Lanes and turns, which BullMQ does not have, as one atomic script.
 *
 * The first job of a lane stands in its installation's line. A line that is not empty has exactly
 * one ticket waiting in BullMQ. Whoever gets the ticket claims the line's oldest job, and the line's
 * next ticket goes to the back, so installations take turns. A ticket stays bound to its job until
 * that is finished or released: when BullMQ recovers a dead worker's ticket, the job comes with it.
 * A job pauses at the head of its lane (`resting`), or outside it (`aside`).
 * New tickets lie in an outbox until BullMQ has them, so a kill between the two loses none.
 */
export const SCRIPT = `
local prefix = 'lookgate:1:'
local tickets, offered, bound = prefix .. 'tickets', prefix .. 'offered', prefix .. 'bound'
local outbox, resting, depth = prefix .. 'outbox', prefix .. 'resting', prefix .. 'depth'
local aside = prefix .. 'aside'
local call = redis.call

local function jobKey(id) return prefix .. 'job:' .. id end
local function doneKey(id) return prefix .. 'done:' .. id end
local function laneKey(lane) return prefix .. 'lane:' .. lane end
local function lineKey(line) return prefix .. 'line:' .. line end
local function get(id, field) return call('HGET', jobKey(id), field) end
local function nextNumber() return call('INCR', prefix .. 'sequence') end
local function tally(id, what, amount) call('HINCRBY', depth, get(id, 'weight') .. what, amount) end

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function lineOf(id)
  local weight = get(id, 'superseded') and 'quick' or get(id, 'weight')
  return weight .. '_' .. get(id, 'installation')
end

local function offer(line)
  if call('HEXISTS', offered, line) == 1 or call('EXISTS', lineKey(line)) == 0 then return end
  local number = nextNumber()
  local ticket = string.format('%s_%d', line, number)
  call('HSET', offered, line, ticket)
  call('HSET', tickets, ticket, line)
  call('ZADD', outbox, number, ticket)
end

local function joinLine(id)
  call('ZADD', lineKey(lineOf(id)), get(id, 'number'), id)
  offer(lineOf(id))
end

local function joinLane(id)
  if call('RPUSH', laneKey(get(id, 'lane')), id) == 1 then joinLine(id) end
end

local function leaveLane(id)
  local lane = laneKey(get(id, 'lane'))
  call('LPOP', lane)
  local following = call('LINDEX', lane, 0)
  if following then joinLine(following) end
end

local function takeDue(set)
  local due = call('ZRANGEBYSCORE', set, 0, now(), 'LIMIT', 0, 500)
  if #due > 0 then call('ZREM', set, unpack(due)) end
  return due
end

local function supersede(id)
  local wasIdle = call('ZREM', lineKey(lineOf(id)), id) + call('ZREM', resting, id) > 0
  call('HSET', jobKey(id), 'superseded', 1)
  if wasIdle then joinLine(id) end
end

local function letGo(id)
  call('HDEL', bound, get(id, 'ticket'))
  call('HDEL', jobKey(id), 'ticket', 'holder')
  tally(id, 'Running', -1)
end

local actions = {}

function actions.isKnown(id)
  return call('EXISTS', jobKey(id), doneKey(id))
end

function actions.add(id, job, progress, weight, installation, lane, supersedes)
  if actions.isKnown(id) > 0 then return 'known' end
  local number = nextNumber()
  call('HSET', jobKey(id), 'job', job, 'progress', progress, 'weight', weight,
    'installation', installation, 'lane', lane, 'number', number)
  if supersedes then
    call('HSET', jobKey(id), 'supersedes', supersedes)
    for _, earlier in ipairs(call('LRANGE', laneKey(lane), 0, -1)) do
      local value = get(earlier, 'supersedes')
      if value and value ~= supersedes and not get(earlier, 'superseded') then supersede(earlier) end
    end
  end
  tally(id, 'All', 1)
  joinLane(id)
  return 'stored'
end

function actions.claim(ticket, holder)
  local id = call('HGET', bound, ticket)
  if not id then
    local line = call('HGET', tickets, ticket)
    if not line then return nil end
    call('HDEL', tickets, ticket)
    call('HDEL', offered, line)
    id = call('ZPOPMIN', lineKey(line))[1]
    if not id then return nil end
    call('HSET', bound, ticket, id)
    tally(id, 'Running', 1)
    offer(line)
  end
  call('HSET', jobKey(id), 'ticket', ticket, 'holder', holder)
  return call('HMGET', jobKey(id), 'job', 'progress', 'superseded')
end

function actions.check(id, holder)
  if get(id, 'holder') ~= holder then return 'lost' end
  return get(id, 'superseded') and 'superseded' or 'held'
end

function actions.save(id, holder, progress)
  if get(id, 'holder') ~= holder then return 0 end
  call('HSET', jobKey(id), 'progress', progress)
  return 1
end

function actions.release(id, holder, progress, pauseMs)
  if actions.save(id, holder, progress) == 0 then return end
  letGo(id)
  local stored = cjson.decode(progress)
  local awaitsCancel = get(id, 'superseded') and stored.phase ~= 'cancel'
  if stored.isAside then
    leaveLane(id)
    call('ZADD', aside, awaitsCancel and 0 or now() + pauseMs, id)
    return
  end
  if awaitsCancel or tonumber(pauseMs) == 0 then return joinLine(id) end
  call('ZADD', resting, now() + pauseMs, id)
end

function actions.finish(id, holder, rememberMs)
  if get(id, 'holder') ~= holder then return end
  letGo(id)
  leaveLane(id)
  tally(id, 'All', -1)
  call('DEL', jobKey(id))
  call('SET', doneKey(id), 1, 'PX', rememberMs)
end

function actions.unsent()
  for _, id in ipairs(takeDue(resting)) do joinLine(id) end
  for _, id in ipairs(takeDue(aside)) do joinLane(id) end
  return call('ZRANGE', outbox, 0, 499)
end

function actions.sent(...)
  call('ZREM', outbox, ...)
end

function actions.depth()
  return call('HMGET', depth, 'quickAll', 'quickRunning', 'heavyAll', 'heavyRunning')
end

function actions.count(name, amount, keepMs)
  local key = prefix .. 'count:' .. name
  if tonumber(amount) == 0 then return call('GET', key) end
  local value = call('INCRBYFLOAT', key, amount)
  call('PEXPIRE', key, keepMs)
  return value
end

function actions.probe()
  call('SET', prefix .. 'probe', 1)
end

return actions[ARGV[1]](unpack(ARGV, 2))
`;

/** What each action of the script answers. */
export interface Answers {
  isKnown: number;
  add: 'stored' | 'known';
  claim: [job: string, progress: string, superseded: string | null] | null;
  check: 'held' | 'superseded' | 'lost';
  save: 0 | 1;
  release: null;
  finish: null;
  unsent: string[];
  sent: null;
  depth: (string | null)[];
  count: string | null;
  probe: null;
}
