-- For wrk, with one thread: wrk … -s moves.lua URL -- [PLAN [MEAN_PAUSE_MS [ACTIONS_A_STEP]]]
-- PLAN has a line "step ROUTE BODY" for each step of a cycle, and "game ID TOKEN VERSION" for each game.
-- The games take turns, and far outnumber the connections, so no game has two requests under way.

local steps, games, turn, stride = {}, {}, 0, 1

local function next_action()
  turn = turn + 1
  -- wrk asks for one request that it only inspects.
  if turn == 1 then return wrk.format("GET", "/healthz") end
  local game = games[turn % #games + 1]
  local step = steps[game.version % #steps + 1]
  local body = string.format('{%s"version":%d}', step.fields, game.version)
  game.version = game.version + stride
  return wrk.format("POST", game.path .. step.route, game.headers, body)
end

function init(args)
  if not args[1] then return end
  for line in io.lines(args[1]) do
    local kind, first, second, third = line:match("(%S+) (%S+) ?(%S*) ?(%S*)")
    if kind == "step" then
      steps[#steps + 1] = { route = first, fields = second }
    else
      local headers = { ["Content-Type"] = "application/json", Authorization = "Bearer " .. second }
      games[#games + 1] = { path = "/api/v1/games/" .. first .. "/", headers = headers, version = tonumber(third) }
    end
  end
  request, stride = next_action, tonumber(args[3] or 1)
  local mean_pause = tonumber(args[2] or 0)
  if mean_pause > 0 then
    delay = function() return -math.log(1 - math.random()) * mean_pause end
  end
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("RESULT %d %d %d %d %d %d\n", summary.requests, summary.duration, latency:percentile(50),
    latency:percentile(99), latency.max, errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
